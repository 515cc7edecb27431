// Gathers what must not be shared, and what may.
import type { ValueSource } from "../../helm/types.ts";
import type { JsonObject } from "../../input/json.ts";
import { savedText } from "../../input/text.ts";
import type { Report } from "../types.ts";
import type { Confidences } from "./censor.ts";
import { splitContent } from "./cluster-content.ts";
import { COMMON_WORDS } from "./common-words.ts";
import { keysOf, type Leaf } from "./leaves.ts";
import { textsOf } from "./map-texts.ts";
import { type Origin, releaseObjects, sourcesOf } from "./origin.ts";
import { type Assignment, dataInTemplates } from "./secret-data.ts";
import { Corpus, oddWordsOf, wordsOf } from "./words.ts";

export interface Given {
  /** One tree for each `-f` and `--set`: a value that a later flag overrides can still show in a command. */
  valueTrees: JsonObject[];
  /** The leaves of those trees that the user did not choose to include. */
  privateValues: Leaf[];
  /** The values that they did. */
  includedValues: string[];
  cluster: JsonObject[];
  secretData: string[];
}

export function gatherConfidences(report: Report, origin: Origin, given: Given): Confidences {
  const { values, previousValues, cluster: clusterFiles } = origin.scenario;
  const cluster = given.cluster.map(splitContent);
  const inTemplates = sourcesOf(origin).map(dataInTemplates);
  // A cluster that holds an earlier install repeats names that the chart makes.
  const chartNames = new Set(releaseObjects(origin).map(({ ref }) => ref.name));
  const texts = [
    ...given.privateValues.map(({ text }) => text),
    ...[...values, ...previousValues].flatMap(fileNamesIn),
    ...clusterFiles.map(({ name }) => name),
    ...cluster.flatMap((content) => content.texts).filter((text) => !chartNames.has(text)),
  ];
  const hasInput = given.valueTrees.length + clusterFiles.length > 0;
  const known = [COMMON_WORDS, ...scenarioNames(report), ...cluster.flatMap(({ open }) => open)];

  return {
    texts,
    keys: [...keysOf(given.valueTrees), ...cluster.flatMap(({ keys }) => keys)],
    derived: hasInput ? derivedTexts(report, origin, texts) : [],
    secrets: [...given.secretData, ...inTemplates.flatMap((data) => data.texts)],
    assignments: [...given.privateValues.flatMap(asFlag), ...inTemplates.flatMap((data) => data.assignments)],
    open: new Corpus(() => [
      ...known,
      ...given.includedValues,
      ...sourcesOf(origin).flatMap(({ files }) =>
        [...files].flatMap(([path, bytes]) => [path, savedText(bytes)]),
      ),
    ]),
    names: new Corpus(() => [...known, ...chartOwnNames(report)]),
  };
}

function fileNamesIn(source: ValueSource): string[] {
  if (source.kind === "file") return [source.name];
  return source.kind === "set-file" ? source.files.map(({ name }) => name) : [];
}

/** A value as a fix's command repeats it. */
function asFlag({ path, text }: Leaf): Assignment[] {
  const key = path.at(-1);
  const prefixes = typeof key === "string" ? [`${key}=`, `"${key}":"`, `"${key}": "`] : [`[${key}]=`];
  return prefixes.map((prefix) => ({ prefix, value: text }));
}

function scenarioNames({ scenario: { release, namespace, kubeVersion, apiVersions } }: Report): string[] {
  return [release, namespace, kubeVersion, ...apiVersions];
}

function chartOwnNames({ charts, objects, findings }: Report): string[] {
  return [
    ...charts.flatMap(({ id, name, version, appVersion = "" }) => [id, name, version, appVersion]),
    ...charts.flatMap(({ condition = "", tags }) => [condition, ...tags]),
    ...objects.flatMap(({ apiVersion, kind, name, source }) => [apiVersion, kind, name, source.file]),
    ...findings.flatMap(({ source }) => source?.file ?? []),
  ];
}

/** A template can hash, cut or encode a value beyond recognition, but the result is then not in the chart. */
function derivedTexts(report: Report, origin: Origin, texts: string[]): string[] {
  const objects = releaseObjects(origin).filter(({ delivery }) => delivery !== "crds");
  // The plain words of a sentence in the values also occur in the report's own sentences.
  const givenWords = new Set(texts.flatMap(wordsOf));
  const rendered = [...new Set(objects.map(({ document }) => document.text))].flatMap(wordsOf);
  const failures = origin.trace.rendering?.errors.filter(({ stage }) => stage === "fail") ?? [];
  return [
    ...new Set(rendered.filter((word) => !givenWords.has(word))),
    ...objects.flatMap(({ ref }) => [ref.name, ref.namespace]),
    ...failures.map(({ cause }) => cause),
    // Sweeps and fixes render other scenarios than the one at hand.
    ...report.findings.flatMap(({ when, objects: labels }) => (when ? labels : [])),
    ...textsOf(report)
      .flatMap(oddWordsOf)
      .filter((word) => word.length >= 8 && /\d/.test(word)),
  ];
}
