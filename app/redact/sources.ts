// Gathers all that a report's texts can have been built from, each under its origin.
import prose from "virtual:prose";
import type { Report } from "../report/types.ts";
import type { ChartText } from "./chart-text.ts";
import type { ClusterContent } from "./cluster-content.ts";
import { keyOf, keysOf, leavesOf, pathText } from "./leaves.ts";
import { identityNames, objectNames } from "./names.ts";
import type { Sources } from "./parts.ts";
import { type Origin, Phrases } from "./phrases.ts";
import { isSecretName } from "./secret-names.ts";
import { tokensOf, wordsOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface Material {
  chart: ChartText;
  cluster: ClusterContent;
  /** The user's values that stay private. */
  values: Set<string>;
  /** Of the values and cluster files. */
  fileNames: string[];
  /** The values that the sender chose to share. */
  included: string[];
  secretData: Set<string>;
}

/** `texts` are the report's: what cannot occur in them is forgotten at once. */
export function gatherSources(report: Report, texts: Iterable<string>, material: Material): Sources {
  const { chart, cluster, values, fileNames, included, secretData } = material;
  const wanted = new Set<string>();
  for (const text of texts) for (const { key } of tokensOf(text)) wanted.add(key);

  const leaves = chart.defaults.flatMap(leavesOf);
  const secretDefaults = new Set(leaves.filter((leaf) => isSecretName(keyOf(leaf))));
  const identity = [...identityNames(report, chart), ...cluster.names];
  const known = new Vocabulary(publicTexts(identity, material));
  const holders = new Map<string, Origin>();
  const hold = (origin: Origin, held: Iterable<string>): void => {
    for (const text of held)
      for (const word of wordsOf(text)) if (wanted.has(word)) holders.set(word, origin);
  };
  hold("cluster", cluster.objectNames);
  hold("value", values);

  const holderOf = (word: string): Origin | undefined => holders.get(word);
  const { names, words } = objectNames(
    report,
    // A dump of the cluster repeats the names that the chart makes.
    {
      isKnown: (word) => known.has(word),
      holderOf: (word) => (holderOf(word) === "value" ? "value" : undefined),
    },
    {
      chart,
      defaults: leaves.filter((leaf) => !secretDefaults.has(leaf)),
      hasInput: values.size + cluster.texts.size > 0,
    },
  );
  const nameWords = new Set([...words, ...names.flatMap(wordsOf)]);

  const phrases = new Phrases(wanted);
  phrases.add("prose", prose);
  phrases.add("chart", [...chart.messages(), ...leaves.map(({ path }) => pathText(path))]);
  phrases.add("name", [...identity, ...names, ...included]);
  phrases.add("cluster", cluster.texts);
  phrases.add("secret", [...secretData, ...fileNames, ...Array.from(secretDefaults, ({ text }) => text)]);
  phrases.add("value", values);
  return {
    phrases,
    names: new Set([...identity, ...names]),
    holderOf,
    isKnown: (word) => nameWords.has(word) || known.has(word),
  };
}

function* publicTexts(identity: string[], { chart, cluster, included }: Material): Generator<string> {
  yield* identity;
  yield* prose;
  yield* included;
  yield* chart.defaults.flatMap(keysOf);
  yield* chart.publicLines();
  yield* cluster.definitions;
}
