import type { GoMap } from "../../gotemplate/value.ts";
import { satisfies } from "../../sprig/semver-constraint.ts";
import { coalesce, copyValue, type NullRule, type OnMismatch, type ValuesTree } from "../values/coalesce.ts";
import { defaultsWithImports } from "../values/import-values.ts";
import { decide, type Decision } from "./conditions.ts";
import type { Chart, Dependency } from "./types.ts";

/** One use of a chart, which the steps below fill in. */
export interface TreeNode extends ValuesTree {
  chart: Chart;
  /** The enabled ones. */
  subcharts: TreeNode[];
  disabled: TreeNode[];
  /** The enabled ones, each named by its alias. */
  dependencies: Dependency[];
  /** How its parent declares it, if it does. */
  declared?: { dependency: Dependency; index: number; decision: Decision };
}

export interface Merging {
  nulls: NullRule;
  onMismatch: OnMismatch;
  /** The charts that have had their turn, where the uses of a chart share its list of dependencies. */
  visited?: Set<Chart>;
}

export function plantTree(chart: Chart, name = chart.metadata.name): TreeNode {
  const subcharts = chart.subcharts.map((subchart) => plantTree(subchart));
  const { dependencies = [] } = chart.metadata;
  return { name, chart, defaults: chart.values, subcharts, disabled: [], dependencies };
}

/** Charts that no dependency matches by name and version come first, and keep their own names. */
function matchSubcharts(node: TreeNode, dependencies: Dependency[]): TreeNode[] {
  const unmatched = new Set(node.subcharts);
  const matched = dependencies.flatMap(({ name, version, alias }) => {
    const matches = node.subcharts.filter(
      (sub) => sub.name === name && satisfies(version, sub.chart.metadata.version),
    );
    for (const match of matches) unmatched.delete(match);
    return matches.slice(0, 1).map((match) => (alias ? plantTree(match.chart, alias) : match));
  });
  return [...unmatched, ...matched];
}

/** Helm 3 writes each alias over the name, so a chart's second use no longer finds its aliased subcharts. */
function dependenciesOf(chart: Chart, { visited }: Merging): Dependency[] | undefined {
  const { dependencies } = chart.metadata;
  if (visited?.has(chart))
    return dependencies?.map((entry) => ({ ...entry, name: entry.alias || entry.name }));
  visited?.add(chart);
  return dependencies;
}

/** Copies only what coalescing `node` can change, as `values` may be those of many other charts too. */
function copyFor(node: TreeNode, values: GoMap): GoMap {
  const copy: GoMap = new Map(values);
  for (const key of new Set([...node.defaults.keys(), ...node.subcharts.map(({ name }) => name), "global"])) {
    const value = values.get(key);
    if (value !== undefined) copy.set(key, copyValue(value));
  }
  return copy;
}

/**
 * Applies aliases, conditions and tags. At every depth Helm lays the chart's defaults under the values of the whole
 * release, not under its own part: so a subchart's `tags` count as if the root had set them.
 */
export function enableSubcharts(node: TreeNode, given: GoMap, scope: string[], merging: Merging): void {
  const dependencies = dependenciesOf(node.chart, merging);
  if (!dependencies) return;
  const all = (node.subcharts = matchSubcharts(node, dependencies));
  const values = coalesce(node, copyFor(node, given), merging.nulls, merging.onMismatch);
  const declared = new Map(
    dependencies.map((dependency, index) => [
      dependency.alias || dependency.name,
      { dependency, index, decision: decide(dependency, values, scope) },
    ]),
  );
  for (const subchart of all) subchart.declared = declared.get(subchart.name);
  node.subcharts = all.filter((subchart) => subchart.declared?.decision.enabled !== false);
  node.disabled = all.filter((subchart) => subchart.declared?.decision.enabled === false);
  node.dependencies = [...declared]
    .filter(([, { decision }]) => decision.enabled)
    .map(([name, { dependency }]) => ({ ...dependency, name, enabled: true }));

  for (const subchart of node.subcharts)
    enableSubcharts(subchart, values, [...scope, subchart.name], merging);
  // Helm looks no further, but the report shows what is below a disabled chart.
  const quietly = { nulls: merging.nulls, onMismatch: () => {} };
  for (const subchart of node.disabled) enableSubcharts(subchart, values, [...scope, subchart.name], quietly);
}

export function importValues(node: TreeNode, onMismatch: OnMismatch): void {
  for (const subchart of node.subcharts) importValues(subchart, onMismatch);
  if (node.dependencies.length > 0) node.defaults = defaultsWithImports(node, node.dependencies, onMismatch);
}
