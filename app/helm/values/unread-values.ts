// The keys of given values that nothing in a chart or its subcharts can read.
import { isMap, toJson, type GoMap } from "../../gotemplate/value.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { Json } from "../../json/value.ts";
import { withSubcharts } from "../chart/load.ts";
import type { Chart, ChartFile, ResolvedChart } from "../chart/types.ts";
import { parseFile } from "../render/run-templates.ts";
import { chartReads, ReadTree, type Shared } from "./chart-reads.ts";
import type { Path } from "./template-reads.ts";

export interface UnreadKey {
  path: Path;
  /** The keys beside it that are read. */
  siblings: string[];
}

interface Readers {
  treeOf(chart: Chart): ReadTree;
  tags: ReadTree;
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

function unreadUnder(chart: Chart, given: GoMap, { treeOf, tags }: Readers): UnreadKey[] {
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

function readersOf(chart: Chart, givenTexts: string[]): Readers {
  const charts = withSubcharts(chart);
  const definitions = charts.flatMap(({ templates }) =>
    templates.flatMap(({ bytes }) =>
      Array.from(parseFile(bytes).definitions, ([name, body]) => ({ name, body })),
    ),
  );
  const shared: Shared = {
    helpers: groupBy(definitions, ({ name }) => name),
    texts: [...givenTexts, ...charts.flatMap(({ values }) => textsIn(toJson(values)))],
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
  return { treeOf, tags };
}

function keysIn(values: GoMap): string[] {
  return [...values].flatMap(([key, value]) => [key, ...(isMap(value) ? keysIn(value) : [])]);
}

/** Some of the readers, found quickly: the dependencies, and the templates that name one of these keys. */
function plainReadersOf(values: GoMap): Readers {
  const keys = new Set(keysIn(values).filter((key) => /^\w+$/.test(key)));
  const named = new RegExp(`\\.Values\\.(?:${[...keys].join("|")})\\b`);
  const namesKey = ({ bytes }: ChartFile): boolean => named.test(parseFile(bytes).text);
  const trees = new ByIdentity<Chart, ReadTree>();
  const treeOf = (chart: Chart): ReadTree =>
    trees.get(chart, () => {
      const part = { ...chart, templates: chart.templates.filter(namesKey), files: [], schema: undefined };
      return chartReads(part, [], { helpers: new Map(), texts: [] });
    });
  return { treeOf, tags: new ReadTree() };
}

const knownReaders = new ByIdentity<Chart, Readers>();

/** Disabled subcharts and templates count as readers too: a value behind a switch that is off is no mistake. */
export function unreadKeys({ chart, givenValues }: ResolvedChart, values: GoMap = givenValues): UnreadKey[] {
  // To find all readers of a large chart takes longer than to render it again.
  if (unreadUnder(chart, values, plainReadersOf(values)).length === 0) return [];
  const texts = textsIn(toJson(givenValues));
  return unreadUnder(
    chart,
    values,
    knownReaders.get(chart, () => readersOf(chart, texts), JSON.stringify(texts)),
  );
}
