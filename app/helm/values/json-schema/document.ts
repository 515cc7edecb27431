import { GoError } from "../../../gotemplate/functions.ts";
import { quote } from "../../../gotemplate/strconv.ts";
import { field, isObject, textAt, type Json, type JsonObject } from "../../../json/value.ts";
import { firstMatch } from "../../../sprig/regex-engine.ts";

/** A schema that Helm cannot compile. */
export class SchemaError extends Error {
  override name = "SchemaError";
}

const ROOT_URL = "file:///values.schema.json";
export const TYPES = ["null", "boolean", "number", "integer", "string", "array", "object"];

const ONE_SCHEMA = `not if then else items additionalItems contains additionalProperties propertyNames
  unevaluatedItems unevaluatedProperties`.split(/\s+/);
const SCHEMA_LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "dependencies"];
const DEFINITIONS = ["definitions", "$defs"];

const isNames = (value: Json): boolean =>
  Array.isArray(value) &&
  value.every((item) => typeof item === "string") &&
  new Set(value).size === value.length;

/** Whether a keyword has the shape that the metaschema asks for. */
function isWellFormed(keyword: string, value: Json, draft: number): boolean {
  if (keyword === "type")
    return [value].flat().length > 0 && [value].flat().every((type) => TYPES.some((known) => known === type));
  if (keyword === "required") return isNames(value) && (draft > 4 || String(value) !== "");
  if (keyword === "enum" || (keyword === "examples" && draft > 4)) return Array.isArray(value);
  if (keyword === "items" && Array.isArray(value)) return draft < 2020;
  if (keyword === "uniqueItems") return typeof value === "boolean";
  if (/^(?:title|description|pattern|format|\$ref)$/.test(keyword)) return typeof value === "string";
  if (/^m(?:in|ax)(?:Length|Items|Properties)$/.test(keyword))
    return Number.isInteger(value) && Number(value) >= 0;
  if (/^exclusiveM(?:in|ax)imum$/.test(keyword)) return typeof value === (draft === 4 ? "boolean" : "number");
  if (/^m(?:in|ax)imum$/.test(keyword)) return typeof value === "number";
  if (keyword === "multipleOf") return typeof value === "number" && value > 0;
  if (SCHEMA_LISTS.includes(keyword)) return Array.isArray(value) && value.length > 0;
  return isObject(value) || !(SCHEMA_MAPS.includes(keyword) || DEFINITIONS.includes(keyword));
}

/** The schemas directly under a keyword, each with the end of its JSON pointer. */
function subschemas(keyword: string, value: Json): [string, Json | undefined][] {
  if (ONE_SCHEMA.includes(keyword) && !Array.isArray(value)) return [["", value]];
  const holdsMany =
    keyword === "items" || [SCHEMA_LISTS, SCHEMA_MAPS, DEFINITIONS].some((group) => group.includes(keyword));
  const entries: [string, Json][] = holdsMany && value ? Object.entries(value) : [];
  return entries
    .filter(([, item]) => keyword !== "dependencies" || !Array.isArray(item))
    .map(([key, item]) => [`/${key}`, item]);
}

function draftOf(root: Json): number {
  const [, number] = /json-schema\.org\/draft[-/](0[467]|2019)/.exec(textAt(root, "$schema")) ?? [];
  return Number(number ?? 2020);
}

function absolute(reference: string, base: string): string {
  if (reference.startsWith("#") || !URL.canParse(reference, base)) return base + reference;
  return new URL(reference, base).href;
}

/** A values.schema.json, checked, and with its references followed. Throws SchemaError. */
export class SchemaDocument {
  /** 4, 6, 7, 2019 or 2020. */
  readonly draft: number;
  /** What each schema's `$ref` leads to. One that leads off the machine is never fetched, and lets anything pass. */
  readonly targets = new Map<JsonObject, Json>();
  private readonly named = new Map<string, Json>();
  private readonly bases = new Map<JsonObject, string>();
  private readonly linked = new Set<JsonObject>();

  constructor(readonly root: Json) {
    this.draft = draftOf(root);
    this.named.set(ROOT_URL, root);
    this.index(root, ROOT_URL, "");
    this.link(root);
  }

  private index(schema: Json | undefined, outerBase: string, pointer: string): void {
    if (typeof schema === "boolean") return;
    if (!isObject(schema)) throw this.malformed(pointer);
    const id = textAt(schema, this.draft === 4 ? "id" : "$id");
    const [base = outerBase, idAnchor] = id ? absolute(id, outerBase).split("#") : [];
    if (base !== outerBase) this.named.set(base, schema);
    for (const anchor of [idAnchor, schema.$anchor, schema.$dynamicAnchor])
      if (anchor && typeof anchor === "string") this.named.set(`${base}#${anchor}`, schema);
    this.bases.set(schema, base);
    for (const [keyword, value = null] of Object.entries(schema)) {
      if (!isWellFormed(keyword, value, this.draft)) throw this.malformed(`${pointer}/${keyword}`);
      for (const [step, inner] of subschemas(keyword, value))
        this.index(inner, base, `${pointer}/${keyword}${step}`);
    }
  }

  private malformed(pointer: string): SchemaError {
    return new SchemaError(`"${ROOT_URL}#" is not valid against metaschema: at '${pointer}'`);
  }

  /** Helm compiles only what can be reached, so a broken reference in an unused definition does no harm. */
  private link(schema: Json | undefined): void {
    if (!isObject(schema) || this.linked.has(schema)) return;
    this.linked.add(schema);
    const reference = schema.$ref ?? schema.$dynamicRef ?? schema.$recursiveRef;
    if (typeof reference === "string") {
      const target = this.find(absolute(reference, this.bases.get(schema) ?? ROOT_URL));
      this.targets.set(schema, target);
      this.link(target);
    }
    for (const pattern of [textAt(schema, "pattern"), ...Object.keys(schema.patternProperties ?? {})])
      checkPattern(pattern);
    for (const [keyword, value = null] of Object.entries(schema))
      if (!DEFINITIONS.includes(keyword))
        for (const [, inner] of subschemas(keyword, value)) this.link(inner);
  }

  private find(url: string): Json {
    const [base = "", fragment = ""] = url.split("#");
    const resource = this.named.get(base);
    if (resource === undefined && /^(?:https?|urn):/.test(base)) return true;
    if (resource === undefined)
      throw new SchemaError(
        `failing loading ${quote(base)}: open ${base.replace("file://", "")}: no such file or directory`,
      );
    const found = /^[^/]/.test(fragment)
      ? this.named.get(url)
      : fragment.split("/").slice(1).reduce(step, resource);
    if (found === undefined) throw new SchemaError(`json-pointer in ${quote(url)} not found`);
    if (!isObject(found) || !this.bases.has(found)) this.index(found, base, fragment);
    return found;
  }
}

function step(json: Json | undefined, token: string): Json | undefined {
  const key = decodeURIComponent(token).replaceAll("~1", "/").replaceAll("~0", "~");
  return Array.isArray(json) ? json[Number(key)] : field(json, key);
}

function checkPattern(pattern: string): void {
  try {
    firstMatch(pattern, "");
  } catch (error) {
    throw error instanceof GoError
      ? new SchemaError(`'${pattern}' is not valid regex: ${error.message}`)
      : error;
  }
}
