import { fileText } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
import type { GoMap } from "../../gotemplate/value.ts";
import { lineOfPath } from "../../goyaml/locate.ts";
import { LimitError } from "../../errors/input.ts";
import type { ChartUse, HelmVersion, RenderError, SourceLocation, Switch, ValueSource } from "../types.ts";
import { coalesce, copyMap, fillGaps } from "../values/coalesce.ts";
import { readGivenValues } from "../values/given-values.ts";
import { importsOf } from "../values/import-values.ts";
import { HELM_TRAITS } from "../versions.ts";
import { crdFilesOf } from "./crd-files.ts";
import { enableSubcharts, importValues, plantTree, type Merging, type TreeNode } from "./dependencies.ts";
import { loadChart } from "./load.ts";
import type { Chart, EnabledChart, ResolvedChart } from "./types.ts";

const MAX_USES = 10_000;

type Listing = Pick<ResolvedChart, "source" | "helm" | "uses" | "crdFiles" | "disabledCrdFiles">;

/** Aliases multiply: a chart that is used twice at each of 20 levels would be used a million times. */
function countUses({ subcharts, metadata }: Chart): number {
  const declared = new Map<string, number>();
  for (const { name } of metadata.dependencies ?? []) declared.set(name, (declared.get(name) ?? 0) + 1);
  return subcharts.reduce(
    (sum, sub) => sum + countUses(sub) * ((declared.get(sub.metadata.name) ?? 0) || 1),
    1,
  );
}

function locate(source: ChartSource, file: string, path: (string | number)[]): SourceLocation {
  return { file, line: lineOfPath(fileText(source, file), path) };
}

function switchOf({ declared }: TreeNode, source: ChartSource, { folder }: Chart): Switch | undefined {
  if (!declared?.decision.by) return undefined;
  const { field, ...test } = declared.decision.by;
  const file = folder + (source.files.has(`${folder}requirements.yaml`) ? "requirements.yaml" : "Chart.yaml");
  return { ...test, testedAt: locate(source, file, ["dependencies", declared.index, field]) };
}

function describeUse(node: TreeNode, id: string, enabled: boolean): ChartUse {
  const { name, version, appVersion, type } = node.chart.metadata;
  const { alias, condition, tags = [] } = node.declared?.dependency ?? {};
  return {
    id,
    name,
    version,
    library: type === "library",
    folder: node.chart.folder,
    enabled,
    tags,
    ...(alias && { alias }),
    ...(appVersion && { appVersion }),
    ...(condition && { condition }),
  };
}

/** Helm 3 tells subcharts of their parent's alias only if the parent declares dependencies. */
function pathAbove({ path, chart: { metadata } }: EnabledChart, helm: HelmVersion): string {
  if (HELM_TRAITS[helm].aliasesAreCopies || metadata.dependencies) return path;
  return path.slice(0, path.lastIndexOf("/") + 1) + metadata.name;
}

/** Adds a chart and all below it to the listing, parents first. */
function list(
  node: TreeNode,
  parent: EnabledChart | undefined,
  enabled: boolean,
  listing: Listing,
): EnabledChart {
  const dependencies = node.dependencies.map((dependency) => {
    const imports = importsOf(dependency);
    return { ...dependency, importValues: imports.length > 0 ? imports : undefined };
  });
  const self: EnabledChart = {
    id: parent ? `${parent.id}/${node.name}` : node.name,
    path: parent ? `${pathAbove(parent, listing.helm)}/charts/${node.name}` : node.name,
    chart: node.chart,
    metadata: {
      ...node.chart.metadata,
      name: node.name,
      dependencies: dependencies.length > 0 ? dependencies : undefined,
    },
    subcharts: [],
  };
  const enabledBy = parent && switchOf(node, listing.source, parent.chart);
  listing.uses.push({
    ...describeUse(node, self.id, enabled),
    ...(parent && { parent: parent.id }),
    ...(enabledBy && { enabledBy }),
  });
  if (HELM_TRAITS[listing.helm].crdsFolder)
    for (const file of crdFilesOf(self)) (enabled ? listing.crdFiles : listing.disabledCrdFiles).push(file);
  self.subcharts = node.subcharts.map((subchart) => list(subchart, self, enabled, listing));
  for (const subchart of node.disabled) list(subchart, self, false, listing);
  return self;
}

/** What an upgrade takes over from the release. */
interface Inherited {
  /** They go under the given ones. */
  values: GoMap;
  /** They stand in for the root's own. */
  defaults?: GoMap;
}

/** Loads a chart and settles which subcharts take part, with which values. Throws InputError for unreadable input. */
export function resolveChart(
  source: ChartSource,
  values: readonly ValueSource[],
  helm: HelmVersion,
  inherited?: Inherited,
): ResolvedChart {
  const chart = loadChart(source, helm);
  if (countUses(chart) > MAX_USES)
    throw new LimitError("Subcharts and their aliases pass the limit of 10,000 charts.");
  const givenValues = fillGaps(readGivenValues(values, helm), inherited?.values ?? new Map(), "delete");
  const { name, dependencies = [] } = chart.metadata;

  let error: RenderError | undefined;
  const fail = (message: string, cause: string, file: string, key: string): void => {
    error ??= { message, cause, stage: "values", chart: name, chain: [locate(source, file, [key])] };
  };
  const merging: Merging = {
    nulls: HELM_TRAITS[helm].dropsNullDefaults ? "drop" : "delete",
    visited: HELM_TRAITS[helm].aliasesAreCopies ? undefined : new Set(),
    onMismatch: (subchart, message) =>
      fail(message, `the values of subchart ${subchart.name} are not a map`, "values.yaml", subchart.name),
  };

  const tree = { ...plantTree(chart), defaults: inherited?.defaults ?? chart.values };
  enableSubcharts(tree, givenValues, [], merging);
  importValues(tree, merging.onMismatch);
  const merge: ResolvedChart["values"] = () =>
    coalesce(tree, copyMap(givenValues), merging.nulls, merging.onMismatch);
  // Merging once now brings a mismatch to light; the result serves the first call.
  const spare = [merge()];

  const listing: Listing = { source, helm, uses: [], crdFiles: [], disabledCrdFiles: [] };
  const root = list(tree, undefined, true, listing);
  const present = new Set(chart.subcharts.map(({ metadata }) => metadata.name));
  return {
    ...listing,
    // Two copies of one chart in charts/ share a name, and Helm renders them as one.
    uses: [...new Map(listing.uses.map((use) => [use.id, use])).values()],
    chart,
    root,
    values: () => spare.pop() ?? merge(),
    givenValues,
    defaults: tree.defaults,
    error,
    missingDependencies: dependencies
      .map((dependency) => dependency.name)
      .filter((wanted) => !present.has(wanted)),
  };
}
