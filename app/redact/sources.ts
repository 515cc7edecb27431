// Gathers all that a report's texts can have been built from, each under its origin.
import prose from "virtual:prose";
import type { Report } from "../report/types.ts";
import { keyOf, keysOf, leavesOf, pathText } from "./leaves.ts";
import type { Material } from "./material.ts";
import { identityNames, objectNames } from "./names.ts";
import type { Sources } from "./parts.ts";
import { Phrases } from "./phrases.ts";
import { piecesOf } from "./pieces.ts";
import { isSecretName } from "./secret-names.ts";
import { linesOf, tokensOf, wordsOf } from "./tokens.ts";
import { Vocabulary } from "./vocabulary.ts";

const PROSE = [...linesOf(prose)];
const PROSE_WORDS = new Set(PROSE.flatMap((tokens) => tokens.map(({ key }) => key)));

/** `texts` are the report's: what cannot occur in them is forgotten at once. */
export function gatherSources(report: Report, texts: Iterable<string>, material: Material): Sources {
  const { chart, cluster, values, fileNames, included, givenSecrets, renderedSecrets } = material;
  const wanted = new Set<string>();
  for (const text of texts) for (const { key } of tokensOf(text)) wanted.add(key);
  const leaves = chart.defaults.flatMap(leavesOf);
  const secretDefaults = new Set(leaves.filter((leaf) => isSecretName(keyOf(leaf))));

  const phrases = new Phrases(wanted);
  phrases.add("prose", PROSE);
  phrases.add("chart", linesOf([...chart.messages(), ...leaves.map(({ path }) => pathText(path))]));
  phrases.add("cluster", linesOf(cluster.texts));
  phrases.addWithWords("cluster", linesOf(cluster.objectNames));
  phrases.add("private", linesOf([...renderedSecrets, ...fileNames]));
  phrases.add("secret", linesOf([...givenSecrets, ...Array.from(secretDefaults, ({ text }) => text)]));
  const valueWords = phrases.addWithWords("value", linesOf(values));

  const identity = [...identityNames(report, chart), ...cluster.names, ...material.names];
  const vocabulary = new Vocabulary(publicTexts(identity, material));
  const isKnown = (word: string): boolean => PROSE_WORDS.has(word) || vocabulary.has(word);
  const isPiece = piecesOf(valueWords, isKnown);
  const { names, words } = objectNames(report, {
    chart,
    defaults: leaves.filter((leaf) => !secretDefaults.has(leaf)),
    hasInput: values.size + cluster.objectNames.size > 0,
    isKnown,
    // Not of the cluster: a dump repeats the names that the chart makes.
    isOfValue: (word) => phrases.holderOf(word) === "value",
  });
  phrases.add("name", linesOf([...identity, ...names, ...included]));
  const nameWords = new Set([...words, ...names.flatMap(wordsOf)]);
  return {
    phrases,
    names: new Set([...identity, ...names]),
    isKnown: (word) => nameWords.has(word) || isKnown(word),
    isPiece: (word) => !nameWords.has(word) && isPiece(word),
  };
}

function* publicTexts(identity: string[], { chart, cluster, included }: Material): Generator<string> {
  yield* identity;
  yield* included;
  yield* chart.defaults.flatMap(keysOf);
  yield* chart.publicLines();
  yield* cluster.definitions;
}
