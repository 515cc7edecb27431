// Which of the user's values go along when the sender includes them.
import { fromJson, toJson } from "../gotemplate/value.ts";
import { writeYaml } from "../goyaml/write.ts";
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import { readGivenValues } from "../helm/values/given-values.ts";
import { isObject, type Json, type JsonObject, textAt, valueAt } from "../json/value.ts";
import type { OfferedValue } from "../report/shared.ts";
import { type ChartText, stringsIn } from "./chart-text.ts";
import { keyOf, type Leaf, leavesOf, type Path, pathText } from "./leaves.ts";
import { isSecretName } from "./secret-names.ts";
import { wordsOf } from "./tokens.ts";

const COMPARISON = /\b(?:eq|ne|has|mustHas)\b/;
/** Too few to keep anybody out. */
const SMALL_NUMBER = 100;

export function mergedValues(sources: ValueSource[], helm: HelmVersion): JsonObject {
  return toJson(readGivenValues(sources, helm)) as JsonObject;
}

/** Tells the values that say how a chart is set up, and nothing of who may get in. */
export function harmlessValues(
  chart: ChartText,
  secretData: Iterable<string>,
): (leaf: Leaf, values: JsonObject) => boolean {
  const choices = new Set([...testedValues(chart), ...enumeratedValues(chart)]);
  const numbers = new Set(
    chart.defaults.flatMap(leavesOf).flatMap((leaf) => (leaf.isNumber ? keyOf(leaf) : [])),
  );
  const inSecrets = new Set([...secretData].flatMap(wordsOf));
  return (leaf, values) => {
    const { path, text, isNumber } = leaf;
    const key = keyOf(leaf);
    const isSetting =
      isNumber && (Math.abs(Number(text)) < SMALL_NUMBER || numbers.has(key) || /port$/i.test(key));
    if (!isSetting && !choices.has(`${key}=${text}`)) return false;
    // An environment variable has its name beside its value.
    const names = [...path.map(String), textAt(valueAt(values, path.slice(0, -1)), "name")];
    return !names.some(isSecretName) && !wordsOf(text).every((word) => inSecrets.has(word));
  };
}

/** `key=value` for each string that a template compares a value with. */
function testedValues(chart: ChartText): string[] {
  return [...chart.actions()]
    .filter((action) => COMPARISON.test(action))
    .flatMap((action) => {
      const keys = action.match(/(?<=\.)\w+(?![\w.])/g) ?? [];
      return stringsIn(action).flatMap((text) => keys.map((key) => `${key}=${text}`));
    });
}

/** `key=value` for each that a values.schema.json lists. */
function enumeratedValues({ schemas }: ChartText): string[] {
  return schemas.flatMap(leavesOf).flatMap(({ path, text }) => {
    const isListed = path.at(-2) === "enum" || path.at(-1) === "const";
    return isListed ? `${path[path.lastIndexOf("properties") + 1]}=${text}` : [];
  });
}

export interface Inclusion {
  /** As YAML, with `[hidden]` for each value that stays behind. */
  text: string;
  included: Leaf[];
  offered: OfferedValue[];
}

/** `prefix` tells the ids of the earlier release's values from those of this one's. */
export function includeValues(
  values: JsonObject,
  isHarmless: ReturnType<typeof harmlessValues>,
  ticked: ReadonlySet<string>,
  prefix = "",
): Inclusion {
  const included: Leaf[] = [];
  const offered: OfferedValue[] = [];
  const copy = (value: Json, path: Path): Json => {
    if (Array.isArray(value)) return value.map((item, index) => copy(item, [...path, index]));
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, copy(item ?? null, [...path, key])]),
      );
    if (value === null || value === "" || typeof value === "boolean") return value;
    const leaf = { path, text: String(value), isNumber: typeof value === "number" };
    if (!isHarmless(leaf, values)) {
      const id = prefix + pathText(path);
      offered.push({ id, text: leaf.text });
      if (!ticked.has(id)) return "[hidden]";
    }
    included.push(leaf);
    return value;
  };
  const text = Object.keys(values).length > 0 ? writeYaml(fromJson(copy(values, []))) : "";
  return { text, included, offered };
}
