import { at, field, isObject, listAt, textsAt, type Json, type JsonObject } from "../../json/value.ts";
import { remove, set, type Edit, type Path } from "../text/edit.ts";

export const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING = "x-kubernetes-int-or-string";

const KEYWORDS = new Set(
  `type format title description default example externalDocs nullable enum pattern maximum minimum exclusiveMaximum
  exclusiveMinimum multipleOf maxLength minLength maxItems minItems uniqueItems maxProperties minProperties required
  items properties additionalProperties allOf anyOf oneOf not ${PRESERVE} ${INT_OR_STRING} x-kubernetes-validations
  x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys x-kubernetes-map-type`.split(
    /\s+/,
  ),
);

/** Each type, with the names that people give it. */
const TYPE_NAMES = Object.entries({
  object: /^(object|map|dict)$/i,
  array: /^(array|list)$/i,
  string: /^(string|str|text|date)$/i,
  integer: /^(integer|int\d*|long)$/i,
  number: /^(number|float\d*|double)$/i,
  boolean: /^bool(ean)?$/i,
});

/** Each type, with the keywords that only make sense for it. */
const TYPE_SIGNS = Object.entries({
  array: ["items", "minItems", "maxItems", "x-kubernetes-list-type"],
  object: ["properties", "additionalProperties", "patternProperties", "x-kubernetes-embedded-resource"],
  string: ["pattern", "minLength", "maxLength"],
  number: ["minimum", "maximum", "multipleOf"],
});

const JUNCTORS = ["allOf", "anyOf", "oneOf", "not"];

/** `open`: objects keep the fields that the schema lacks, as they did under v1beta1. */
export type Pruning = "open" | "open-where-empty" | "as-written";

/** The edits that make a schema structural, and lose no field that it used to store. */
export function schemaEdits(schema: Json | undefined, path: Path, pruning: Pruning): Edit[] {
  const edits: Edit[] = [];
  visit(schema, path, true);
  return edits;

  function visit(node: Json | undefined, place: Path, root = false): void {
    if (!isObject(node)) {
      edits.push(set(place, root ? { type: "object", [PRESERVE]: true } : { [PRESERVE]: true }));
      return;
    }
    edits.push(...nodeEdits(node, place, root, pruning));
    for (const [name, child] of Object.entries(isObject(node.properties) ? node.properties : {})) {
      const childPlace = [...place, "properties", name];
      if (root && name === "metadata") edits.push(...metadataEdits(child, childPlace));
      else visit(child, childPlace);
    }
    if (isObject(node.items)) visit(node.items, [...place, "items"]);
    if (isObject(node.additionalProperties) && !isForbidden(node, "additionalProperties", root)) {
      visit(node.additionalProperties, [...place, "additionalProperties"]);
    }
  }
}

function nodeEdits(node: JsonObject, path: Path, root: boolean, pruning: Pruning): Edit[] {
  const intOrString = node[INT_OR_STRING] === true || alternativeTypes(node) === "integer string";
  const type = root ? "object" : intOrString ? undefined : typeOf(node);
  const forbidden = Object.keys(node).filter((keyword) => isForbidden(node, keyword, root));
  const edits = forbidden
    .filter((keyword) => keyword !== PRESERVE)
    .map((keyword) => remove([...path, keyword]));
  const change = (keyword: string, value: Json | undefined): void => {
    if (value !== field(node, keyword))
      edits.push(value === undefined ? remove([...path, keyword]) : set([...path, keyword], value));
  };
  const typeless = node.type === undefined && node[PRESERVE] === true && !root;
  if (!typeless && !(node[INT_OR_STRING] === true && typeof node.type === "string")) change("type", type);
  if (Array.isArray(node.type) && node.type.includes("null")) change("nullable", true);
  if (intOrString) change(INT_OR_STRING, true);
  if (type === "array" && !isObject(node.items) && !typeless) change("items", { [PRESERVE]: true });

  const holdsFields = node.properties !== undefined || node.additionalProperties !== undefined;
  const lostShape = forbidden.some((keyword) => keyword === "$ref" || isObject(field(node, keyword)));
  const opens =
    (pruning === "open" && node.additionalProperties === undefined) ||
    (!holdsFields && (pruning !== "as-written" || node.type === undefined));
  const preserves = type === "object" ? opens || lostShape : !type && !intOrString;
  change(PRESERVE, preserves || node[PRESERVE] === true || undefined);
  return [...edits, ...listKeyEdits(node, path)];
}

function typeOf(node: JsonObject): string | undefined {
  const written = [node.type].flat().filter((name) => typeof name === "string" && name !== "null");
  if (written.length > 0) {
    return written.length === 1
      ? TYPE_NAMES.find(([, names]) => names.test(String(written[0])))?.[0]
      : undefined;
  }
  const sample = node.default ?? listAt(node, "enum")[0];
  if (["string", "boolean"].includes(typeof sample)) return typeof sample;
  return TYPE_SIGNS.find(([, signs]) => signs.some((keyword) => keyword in node))?.[0];
}

/** The types that a node's alternatives name, in order of name. */
function alternativeTypes(node: JsonObject): string {
  const alternatives = [...listAt(node, "anyOf"), ...listAt(node, "oneOf")].map((each) => at(each, "type"));
  return (Array.isArray(node.type) ? node.type : alternatives).map(String).sort().join(" ");
}

function isForbidden(node: JsonObject, keyword: string, root: boolean): boolean {
  const value = field(node, keyword);
  if (JUNCTORS.includes(keyword)) return shapes(value) && !spellsIntOrString(keyword, value);
  switch (keyword) {
    case "uniqueItems":
      return value === true;
    case "required":
      return !Array.isArray(value);
    case "nullable":
      return root && value === true;
    case "additionalProperties":
      return root || (node.properties !== undefined && value !== true);
    case "x-kubernetes-list-type":
      return value === "map" && listAt(node, "x-kubernetes-list-map-keys").length === 0;
    default:
      return !KEYWORDS.has(keyword);
  }
}

function spellsIntOrString(keyword: string, value: Json | undefined): boolean {
  if (keyword === "allOf" && Array.isArray(value)) return spellsIntOrString("anyOf", at(value[0], "anyOf"));
  return keyword === "anyOf" && JSON.stringify(value) === '[{"type":"integer"},{"type":"string"}]';
}

/** Whether what is under a junctor does more than restrict values. */
function shapes(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(shapes);
  if (!isObject(value)) return false;
  return Object.entries(value).some(([keyword, inner]) => {
    if (keyword === "properties") return isObject(inner) && Object.values(inner).some(shapes);
    if (keyword === "items" || JUNCTORS.includes(keyword)) return shapes(inner);
    return /^(type|title|description|default|nullable|additionalProperties|x-kubernetes-.*)$/.test(keyword);
  });
}

/** The keys of a list that is merged as a map must be in every item. */
function listKeyEdits(node: JsonObject, path: Path): Edit[] {
  const required = textsAt(node, "items", "required");
  const optional = textsAt(node, "x-kubernetes-list-map-keys").filter(
    (key) => !required.includes(key) && at(node, "items", "properties", key, "default") === undefined,
  );
  return optional.length > 0 ? [set([...path, "items", "required"], [...required, ...optional])] : [];
}

/** Kubernetes supplies the schema of metadata, and lets a CRD restrict only the name. */
function metadataEdits(metadata: Json | undefined, path: Path): Edit[] {
  if (!isObject(metadata)) return [set(path, { type: "object" })];
  const names = Object.keys(isObject(metadata.properties) ? metadata.properties : {});
  const allowed = names.every((name) => name === "name" || name === "generateName")
    ? ["type", "properties"]
    : ["type"];
  return [
    ...(metadata.type === "object" ? [] : [set([...path, "type"], "object")]),
    ...Object.keys(metadata).flatMap((keyword) =>
      allowed.includes(keyword) ? [] : remove([...path, keyword]),
    ),
  ];
}
