// Reads a rendered document as Helm does before it sorts: all of the YAML, then a few fields as text.
import { YamlError, readYaml } from "../../goyaml/read.ts";
import { type Json, type JsonObject, isObject } from "../../json/value.ts";
import { JSON_TO_GO, YAML_TO_JSON, jsonTypeOf } from "./formats.ts";
import { TextCache } from "../../collections/text-cache.ts";

export interface Head {
  content: JsonObject | undefined;
  kind: string;
  annotations: ReadonlyMap<string, string>;
}

export interface BadDocument {
  /** What follows Helm's `YAML parse error on FILE: `. */
  message: string;
  cause: string;
  /** In the document. */
  line: number;
}

const METADATA_TYPE = String.raw`struct { Name string "json:\"name\""; Annotations map[string]string "json:\"annotations\"" }`;

class WrongType extends Error {
  constructor(
    value: Json,
    target: string,
    readonly what: string,
  ) {
    super(`json: cannot unmarshal ${jsonTypeOf(value)} into Go ${target}`);
  }
}

const KEEPS_LINE_BREAKS = /[|>]\d?\+/;

const heads = new TextCache(24_000_000, read);

/** The same text gives the same objects for as long as it is in use, so that later steps can cache by identity. */
export function readHead(text: string): Head | BadDocument {
  // The server gets each document with a line break after it, so Helms that keep or drop those at its end can share one.
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  if (end < text.length && KEEPS_LINE_BREAKS.test(text)) return heads.get(text);
  const head = heads.get(`${text.slice(0, end)}\n`);
  return "message" in head ? heads.get(text) : head;
}

function read(text: string): Head | BadDocument {
  try {
    return headOf(readYaml(text));
  } catch (error) {
    if (error instanceof YamlError)
      return { message: YAML_TO_JSON + error.message, cause: error.reason, line: error.line };
    if (error instanceof WrongType)
      return { message: JSON_TO_GO + error.message, cause: error.what, line: 1 };
    throw error;
  }
}

function headOf(document: Json): Head {
  const content = asObject(document, "value of type releaseutil.SimpleHead", "the document");
  asText(fieldOf(content, "apiversion"), "SimpleHead.apiVersion");
  const kind = asText(fieldOf(content, "kind"), "SimpleHead.kind");
  const metadata = asObject(
    fieldOf(content, "metadata"),
    `struct field SimpleHead.metadata of type ${METADATA_TYPE}`,
    "metadata",
  );
  asText(fieldOf(metadata, "name"), ".metadata.name");
  const given = asObject(
    fieldOf(metadata, "annotations"),
    "struct field .metadata.annotations of type map[string]string",
    "metadata.annotations",
  );
  const annotations = new Map(
    Object.entries(given ?? {}).map(([key, value]) => [key, asText(value, ".metadata.annotations")]),
  );
  return { content, kind, annotations };
}

/** Go matches a field's name in any case. */
function fieldOf(object: JsonObject | undefined, lowerCaseName: string): Json | undefined {
  const key = object && Object.keys(object).findLast((name) => name.toLowerCase() === lowerCaseName);
  return key === undefined ? undefined : object?.[key];
}

function asObject(value: Json | undefined, target: string, name: string): JsonObject | undefined {
  if (value === undefined || value === null) return undefined;
  if (!isObject(value)) throw new WrongType(value, target, `${name} is not a map`);
  return value;
}

function asText(value: Json | undefined, field: string): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value);
  throw new WrongType(
    value,
    `struct field ${field} of type string`,
    `${field.replace(/^\w*\./, "")} holds more than text`,
  );
}
