// Sorts what a report was made from into the chart's, the cluster's and the user's.
import { NO_CHART } from "../archive/no-chart.ts";
import type { ChartSource } from "../archive/types.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { OTHER_FLAGS } from "../deployment/other-flags.ts";
import { toJson } from "../gotemplate/value.ts";
import type { ValueSource } from "../helm/types.ts";
import { readClusterFiles } from "../kube/objects.ts";
import { releaseKey } from "../release/ownership.ts";
import { chartOf, revisionsOf } from "../release/release.ts";
import type { ShareChoices } from "../report/shared.ts";
import type { Trace } from "../trace/trace.ts";
import { ChartText } from "./chart-text.ts";
import { type ClusterContent, clusterContent } from "./cluster-content.ts";
import { harmlessValues, type Inclusion, includeValues, mergedValues } from "./given-values.ts";
import { type Leaf, leavesOf, pathText } from "./leaves.ts";
import { dataOfSecrets } from "./secret-data.ts";

/** What a report was made from. No fix is applied to the charts, since a fix may write rendered values into one. */
export interface Inputs {
  trace: Pick<Trace, "deployment" | "before" | "objects" | "previous" | "target">;
  /** For a stack: the charts of its other releases, and the names that its repository gives things. */
  stack?: { sources: ChartSource[]; names: string[] };
}

export interface Material {
  chart: ChartText;
  cluster: ClusterContent;
  /** The user's values and flags that stay private. */
  values: Set<string>;
  /** Those that are shared. */
  included: string[];
  /** Of the values and cluster files. */
  fileNames: string[];
  /** Public, though no chart says them. */
  names: string[];
  /** The data of Secrets, as the cluster holds it or a template writes it. */
  givenSecrets: string[];
  renderedSecrets: string[];
}

export function gatherMaterial(
  { trace: { deployment, before, objects, previous, target }, stack }: Inputs,
  choices: ShareChoices,
): { material: Material; inclusions: Inclusion[] } {
  const { helm, values, earlier } = deployment;
  const sources = [
    deployment.source,
    earlier.source,
    deployment.builtFrom,
    chartOf(previous).source,
    chartOf(target).source,
    ...(stack?.sources ?? []),
  ];
  const chart = new ChartText(
    [...new Set(sources.filter((source) => source !== undefined))].filter((source) => source !== NO_CHART),
    helm,
  );
  const cluster = readClusterFiles(before.spec.files);
  const stored = revisionsOf(before.releases.get(releaseKey(deployment))).flatMap((each) => each.values);
  const running = [...before.releases.values()].flatMap(({ manifest }) => manifest);
  const rendered = [...objects, ...running, ...(previous?.manifest ?? []), ...(previous?.hooks ?? [])];
  const givenSecrets = [...dataOfSecrets(cluster), ...chart.secretData()];
  const renderedSecrets = dataOfSecrets(rendered.map(({ object }) => object));

  const isHarmless = choices.values && harmlessValues(chart, [...givenSecrets, ...renderedSecrets]);
  const ticked = new Set(choices.ticked);
  const inclusions = isHarmless
    ? [
        includeValues(mergedValues(values, helm), isHarmless, ticked),
        includeValues(mergedValues(earlier.values, helm), isHarmless, ticked, "earlier: "),
      ]
    : [];
  const included = inclusions.flatMap((inclusion) => inclusion.included);

  // Each source by itself: a value that a later flag overrides can still show in another scenario's message.
  const given = [...new Set([...values, ...earlier.values, ...stored])];
  const leaves = given.flatMap((source) => leavesOf(mergedValues([source], helm)));
  const fileNames = [...given.flatMap(fileNamesIn), ...before.spec.files.map(({ name }) => name)];
  return {
    inclusions,
    material: {
      chart,
      cluster: clusterContent(cluster),
      values: new Set([
        ...without(leaves, included).map(({ text }) => text),
        ...flagValues(deployment, false),
        ...(deployment.flags.reuseValues && previous?.record
          ? leavesOf(toJson(previous.defaults)).map(({ text }) => text)
          : []),
      ]),
      fileNames,
      names: stack?.names ?? [],
      included: [...included.map(({ text }) => text), ...flagValues(deployment, true)],
      givenSecrets,
      renderedSecrets,
    },
  };
}

function without(leaves: Leaf[], others: Leaf[]): Leaf[] {
  const idOf = ({ path, text }: Leaf): string => `${pathText(path)}=${text}`;
  const ids = new Set(others.map(idOf));
  return ids.size > 0 ? leaves.filter((leaf) => !ids.has(idOf(leaf))) : leaves;
}

/** What follows Helm's other flags, such as `--timeout` or `--description`. */
function flagValues({ otherFlags }: Deployment, arePublic: boolean): string[] {
  const flags = OTHER_FLAGS.filter(({ argument, holds }) => argument && (holds === "public") === arePublic);
  return otherFlags
    .filter((given) => flags.some(({ name }) => name === given.name))
    .map(({ value }) => value);
}

function fileNamesIn(source: ValueSource): string[] {
  if (source.kind === "file") return [source.name];
  return source.kind === "set-file" ? source.files.map(({ name }) => name) : [];
}
