import { getOrInsert } from "../../collections/get-or-insert.ts";
import { stringOf } from "../../gotemplate/bytes.ts";
import { fromJson, isMap, type GoMap, type Value } from "../../gotemplate/value.ts";
import { fromUtf16 } from "../../goyaml/characters.ts";
import { readYaml, YamlError } from "../../goyaml/read.ts";
import { InputError, LimitError } from "../../errors/input.ts";
import { isObject, type Json } from "../../json/value.ts";
import type { TextFile } from "../../text/encoding.ts";
import { loading, ShapeError, unmarshalMessage } from "../chart/chart-error.ts";
import type { ChartFile } from "../chart/types.ts";
import { readYamlStream, SeparatorError } from "../chart/yaml-stream.ts";
import type { HelmTraits } from "../versions.ts";

/** By a chart file's bytes or a given file: as read in full, and as read up to the end of the first document. */
const parsed = new WeakMap<object, { all?: GoMap; first?: GoMap }>();

/** Lays one file over another: maps merge, and all else is replaced, by `null` too. Changes neither. */
export function overlay(base: GoMap, over: GoMap): GoMap {
  const merged: GoMap = new Map(base);
  for (const [key, value] of over) {
    const held = merged.get(key);
    merged.set(key, isMap(held) && isMap(value) ? overlay(held, value) : value);
  }
  return merged;
}

function asValues(document: Json): GoMap {
  if (document === null || isObject(document)) return fromJson(document ?? {});
  throw new ShapeError(document, "value of type map[string]interface {}");
}

function readValues(key: object, read: () => string, { multiDocumentValues }: HelmTraits): GoMap {
  const entry = getOrInsert(parsed, key, () => ({}));
  const known = multiDocumentValues ? entry.all : entry.first;
  if (known) return known;
  const text = read();
  const first = (): GoMap => asValues(readYaml(fromUtf16(text)));
  // Nearly every file reads the same both ways, and both are asked for.
  if (text.endsWith("\n") && !/^---/m.test(text)) return (entry.all = entry.first = first());
  if (!multiDocumentValues) return (entry.first = first());
  const documents = Array.from(readYamlStream(text), ({ content }) => asValues(content));
  return (entry.all = documents.reduce(overlay, new Map<string, Value>()));
}

function streamMessage(error: YamlError): string {
  return error instanceof SeparatorError
    ? `error reading yaml document: ${error.message}`
    : `cannot unmarshal yaml document: ${unmarshalMessage(error)}`;
}

/** A chart's values.yaml. Shared, so never to be changed. */
export function readDefaultValues(file: ChartFile | undefined, traits: HelmTraits): GoMap {
  if (!file) return new Map();
  const read = (): GoMap => readValues(file.bytes, () => stringOf(file.bytes), traits);
  return loading(file, read, traits.multiDocumentValues ? streamMessage : unmarshalMessage);
}

/** A file given with `-f`. Shared, so never to be changed. */
export function readValuesFile(file: TextFile, traits: HelmTraits): GoMap {
  try {
    return readValues(file, () => file.text, traits);
  } catch (error) {
    if (error instanceof ShapeError)
      throw new InputError(`${file.name}: values must be a map of keys and values`);
    if (error instanceof YamlError) throw new InputError(`${file.name}, line ${error.line}: ${error.reason}`);
    throw error instanceof LimitError ? new LimitError(`${file.name}: ${error.message}`) : error;
  }
}
