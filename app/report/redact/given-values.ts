import { field, isObject, type Json, type JsonObject, textAt } from "../../input/json.ts";
import type { Leaf, Path } from "./leaves.ts";

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)?|secret|token|credentials?|(?:api|access|private|secret|license)_?key)s?$/i;
const PASSWORD_IN_URL = /:\/\/[^/\s:]*:[^/\s]+@|PRIVATE KEY/;
const SHORTEST_PART = 4;

/** Whether a value ends up in a Secret, or looks as if it should. */
export function isSecretValue(values: JsonObject, { path, text }: Leaf, secretData: string[]): boolean {
  const key = String(path.findLast((part) => typeof part === "string"));
  // An environment variable has its name beside its value.
  const name = key === "value" ? textAt(valueAt(values, path.slice(0, -1)), "name") : key;
  return (
    text !== "" &&
    ((SECRET_NAME.test(name) && !name.startsWith("existing")) ||
      PASSWORD_IN_URL.test(text) ||
      secretData.some((data) => (text.length < SHORTEST_PART ? data === text : data.includes(text.trim()))))
  );
}

export function withoutSecrets(values: JsonObject, secretData: string[]): Json {
  const copy = (value: Json, path: Path): Json => {
    if (Array.isArray(value)) return value.map((item, index) => copy(item, [...path, index]));
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, copy(item ?? null, [...path, key])]),
      );
    if (value === null || typeof value === "boolean") return value;
    return isSecretValue(values, { path, text: String(value) }, secretData) ? "[hidden]" : value;
  };
  return copy(values, []);
}

function valueAt(values: Json | undefined, path: Path): Json | undefined {
  return path.reduce(
    (value, part) => (Array.isArray(value) ? value[Number(part)] : field(value, String(part))),
    values,
  );
}
