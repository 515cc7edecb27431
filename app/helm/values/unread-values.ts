// The keys of given values that nothing in a chart or its subcharts can read.
import { isMap, toJson, type GoMap } from "../../gotemplate/value.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { Json } from "../../json/value.ts";
import { withSubcharts } from "../chart/load.ts";
import type { Chart, ResolvedChart } from "../chart/types.ts";
import { parseFile } from "../render/run-templates.ts";
import { chartReads, ReadTree, type Shared } from "./chart-reads.ts";
import type { Path } from "./template-reads.ts";

export interface UnreadKey {
  path: Path;
  /** The keys beside it that are read. */
  siblings: string[];
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => [
    ...(key.includes("{{") ? [key] : []),
    ...textsIn(each),
  ]);
}

/** By each name that the values may know it by. */
function subchartsOf({ subcharts, metadata: { dependencies = [] } }: Chart): [string, Chart][] {
  return subcharts.flatMap((subchart) => {
    const { name } = subchart.metadata;
    const aliases = dependencies.filter((each) => each.name === name).map(({ alias }) => alias || name);
    return (aliases.length > 0 ? aliases : [name]).map((key): [string, Chart] => [key, subchart]);
  });
}

function unreadUnder(
  chart: Chart,
  given: GoMap,
  treeOf: (chart: Chart) => ReadTree,
  tags: ReadTree,
): UnreadKey[] {
  /** `trees` are the readers of this place, and `owners` the charts whose values start here. */
  const visit = (values: GoMap, path: Path, above: ReadTree[], owners: Chart[]): UnreadKey[] => {
    const trees = [...above, ...owners.map(treeOf)];
    if (trees.some(({ whole }) => whole)) return [];
    const subcharts = owners.flatMap(subchartsOf);
    return [...values].flatMap(([key, value]): UnreadKey[] => {
      const readers = key === "global" ? [...trees, ...owners.flatMap(withSubcharts).map(treeOf)] : trees;
      if (readers.some(({ whole }) => whole)) return [];
      const below = readers.flatMap((tree) => tree.below.get(key) ?? []);
      const next = subcharts.filter(([name]) => name === key).map(([, subchart]) => subchart);
      if (below.length > 0 || next.length > 0)
        return isMap(value) ? visit(value, [...path, key], below, next) : [];
      const siblings = [
        ...trees.flatMap((tree) => [...tree.below.keys()]),
        ...subcharts.map(([name]) => name),
      ];
      return [{ path: [...path, key], siblings }];
    });
  };
  return visit(given, [], [tags], [chart]);
}

/** Disabled subcharts and templates count as readers too: a value behind a switch that is off is no mistake. */
export function unreadKeys({ chart, givenValues }: ResolvedChart, values: GoMap = givenValues): UnreadKey[] {
  const charts = withSubcharts(chart);
  const definitions = charts.flatMap(({ templates }) =>
    templates.flatMap(({ bytes }) =>
      Array.from(parseFile(bytes).definitions, ([name, body]) => ({ name, body })),
    ),
  );
  const shared: Shared = {
    helpers: groupBy(definitions, ({ name }) => name),
    texts: [givenValues, ...charts.map((each) => each.values)].flatMap((each) => textsIn(toJson(each))),
  };
  const lenders = charts.filter(({ templates }) =>
    templates.some(({ bytes }) => parseFile(bytes).text.includes(".Subcharts")),
  );
  const trees = new ByIdentity<Chart, ReadTree>();
  const treeOf = (own: Chart): ReadTree =>
    trees.get(own, () =>
      chartReads(
        own,
        lenders.filter((lender) => withSubcharts(lender).includes(own)),
        shared,
      ),
    );
  const tags = new ReadTree();
  for (const { metadata } of charts)
    for (const tag of metadata.dependencies?.flatMap((each) => each.tags ?? []) ?? [])
      tags.add(["tags", tag]);
  return unreadUnder(chart, values, treeOf, tags);
}
