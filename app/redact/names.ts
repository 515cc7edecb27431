// Which of the names in a report are the chart's own.
import type { Report } from "../report/types.ts";
import type { ChartText } from "./chart-text.ts";
import { keyOf, type Leaf } from "./leaves.ts";
import { wordsOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

/** A whole name as a file writes it, or the end that a template puts on one. */
const WRITTEN_NAME = /^ {0,2}name: *["']?([\w.:-]+)["']?\r?$|(?:\}\}|%s)((?:-[a-z\d]+)+)/gm;

/** What every report speaks of, and every cluster has in its labels. */
const SUBJECTS = ["Helm", "Helm 2", "Helm 3", "Helm 4", "kubectl", "CRD", "CRDs", "values.yaml"];

/** What the share dialog says is shared: the charts, their files, and where the release goes. */
export function identityNames({ chart, previousChart, charts, scenario }: Report, text: ChartText): string[] {
  const { release, namespace, kubeVersion, apiVersions } = scenario;
  return [
    [release, namespace, kubeVersion, ...apiVersions, ...SUBJECTS],
    [
      `--namespace ${namespace}`,
      ...["install", "upgrade", "rollback", "uninstall"].map((verb) => `helm ${verb} ${release}`),
    ],
    [chart, previousChart ?? chart].map(({ name, version, appVersion = "", sha256 }) => [
      name,
      version,
      appVersion,
      sha256,
      `${name}-${version}`,
      `${name}-${version}.tgz`,
    ]),
    charts.map(({ id, name, alias = "", version, appVersion = "" }) => [
      id,
      name,
      alias,
      version,
      appVersion,
    ]),
    charts.map(({ folder, condition = "", tags }) => [folder, condition, ...condition.split(","), ...tags]),
    // Helm names a subchart's file by the alias.
    Array.from(text.paths, (path) => [path, path.replace(/^.*\/(?=templates\/|crds\/)/, "")]),
  ].flat(2);
}

interface Naming {
  chart: ChartText;
  /** The charts' default values, less the secret ones. */
  defaults: Leaf[];
  /** Whether anything but the chart went into the names. */
  hasInput: boolean;
  isKnown(word: string): boolean;
  isOfValue(word: string): boolean;
}

/**
 * The kinds, APIs, names and `Kind/name` labels of the charts' objects that hold no word of the user's, and for the
 * other names the words that are the chart's.
 */
export function objectNames(
  report: Report,
  { chart, defaults, hasInput, isKnown, isOfValue }: Naming,
): { names: string[]; words: string[] } {
  const own = new Vocabulary(ownNames(report, chart, defaults));
  const byDefault = new Vocabulary(defaults.map(({ text }) => text));
  const isOwn = (word: string): boolean =>
    own.has(word) || (!isOfValue(word) && (!hasInput || byDefault.has(word) || isKnown(word)));
  const isOwnName = (name: string): boolean => wordsOf(name).every(isOwn);
  // A value can only choose among the kinds that the chart, the cluster or Kubernetes has.
  const isOwnApi = (api: string): boolean => wordsOf(api).every((word) => isOwn(word) || isKnown(word));

  const { objects, findings, ledger, needs } = report;
  const labels = [
    ...objects.map(({ kind, name }) => `${kind}/${name}`),
    ...findings.flatMap(({ when, objects: swept }) => (when ? swept : [])),
  ].map((label) => ({ kind: label.replace(/\/[^]*/, ""), name: label.replace(/^[^/]*\//, "") }));
  const named = labels.filter(({ name }) => isOwnName(name));
  const apis = new Set([
    ...labels.map(({ kind }) => kind),
    ...objects.map(({ apiVersion }) => apiVersion),
    ...needs.map(({ api }) => api),
    ...ledger.flatMap(({ name, group, kind, versions }) => [
      name,
      group,
      kind,
      ...versions.map((v) => v.name),
    ]),
  ]);
  const namespaces = new Set(objects.flatMap(({ namespace }) => namespace ?? []));
  return {
    names: [
      ...[...apis].filter(isOwnApi),
      ...[...namespaces].filter(isOwnName),
      ...named.flatMap(({ kind, name }) => (isOwnApi(kind) ? [name, `${kind}/${name}`] : [name])),
    ],
    words: [
      ...labels.flatMap(({ name }) => wordsOf(name).filter(isOwn)),
      // The server speaks of a kind in the plural.
      ...labels.flatMap(({ kind }) =>
        isOwnApi(kind) ? wordsOf(`${kind}s ${kind}es ${kind.slice(0, -1)}ies`) : [],
      ),
    ],
  };
}

/** Texts whose words are the chart's in a name, even if a value has them too. */
function* ownNames({ charts, scenario }: Report, chart: ChartText, defaults: Leaf[]): Generator<string> {
  yield `${scenario.release} ${scenario.namespace}`;
  // Templates cut names short.
  for (const { id, name } of charts)
    for (const word of wordsOf(`${id} ${name}`)) yield* Array.from(word, (_, at) => word.slice(0, at + 1));
  yield* defaults.filter((leaf) => /^name$|Override$/.test(keyOf(leaf))).map(({ text }) => text);
  for (const text of chart.code.values())
    for (const [, whole, end] of text.matchAll(WRITTEN_NAME)) yield whole ?? end ?? "";
}
