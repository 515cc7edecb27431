import { sortedKeys } from "../../gotemplate/bytes.ts";
import { GoError, onDemand } from "../../gotemplate/functions.ts";
import { checkStringLength } from "../../gotemplate/limiter.ts";
import { formatFloat, hex } from "../../gotemplate/strconv.ts";
import {
  GoStruct,
  SizedInt,
  type Value,
  int64,
  isExported,
  isList,
  isMap,
  typed,
} from "../../gotemplate/value.ts";

const parser = onDemand(async () => (await import("smol-toml")).parse);

/** Throws `GoError`, though not in Go's words. */
export function decodeToml(text: string): Value {
  const parse = parser();
  try {
    return fromParsed(parse(text, { integersAsBigInt: true }));
  } catch (error) {
    throw new GoError(`toml: ${(error as Error).message.split("\n", 1).join("")}`);
  }
}

function fromParsed(parsed: unknown): Value {
  if (typeof parsed === "bigint") return int64(parsed);
  if (typeof parsed !== "object" || parsed === null) return parsed as Value;
  if (parsed instanceof Date) return new Date(parsed).toISOString().replace(/\.?0*Z$/, "Z");
  if (!Array.isArray(parsed))
    return new Map(Object.entries(parsed).map(([key, item]) => [key, fromParsed(item)]));
  const list = parsed.map(fromParsed);
  return list.length > 0 && list.every(isMap) ? typed({ name: "[]map[string]interface {}" }, list) : list;
}

/** The bytes of BurntSushi/toml, which Helm uses. Throws `GoError` where it fails. */
export function encodeToml(value: Value, floats: FloatFormat): string {
  const table = tableOf(value);
  if (table) return writeTable(table, [], "", floats);
  if (value === null) throw new GoError("reflect: call of reflect.Value.Type on zero Value");
  if (isListOfTables(value)) throw new GoError("toml: top-level values must be Go maps or structs");
  return inline(value, floats);
}

export type FloatFormat = "f" | "g";

/** Its entries in the order in which they are written, less those that are nil. */
type Table = [string, Value][];

function tableOf(value: Value): Table | undefined {
  let entries: Table | undefined;
  if (isMap(value)) entries = sortedKeys(value).map((key) => [key, value.get(key) ?? null]);
  else if (value instanceof GoStruct && isMap(value.marshal()))
    entries = [...value.fields()].filter(([name]) => isExported(name));
  return entries?.filter(([, item]) => item !== null && !((isMap(item) || isList(item)) && item.type?.nil));
}

function isListOfTables(value: Value): value is Value[] {
  if (!isList(value)) return false;
  if (value.includes(null)) throw new GoError("toml: cannot encode array with nil element");
  return value.length > 0 && value.every((item) => tableOf(item));
}

function isSection([, value]: [string, Value]): boolean {
  return tableOf(value) !== undefined || isListOfTables(value);
}

/** Adds to `before`, because a blank line goes only between things. */
function writeTable(table: Table, path: string[], before: string, floats: FloatFormat): string {
  const indent = "  ".repeat(path.length);
  let text = before;
  for (const [key, value] of table.filter((entry) => !isSection(entry)))
    text += `${indent}${writeKey(key)} = ${inline(value, floats)}\n`;
  for (const [key, value] of table.filter(isSection)) {
    const inner = [...path, writeKey(key)];
    for (const item of isList(value) ? value : [value]) {
      const gap = text && (isList(value) || path.length === 0) ? "\n" : "";
      const header = isList(value) ? `[[${inner.join(".")}]]` : `[${inner.join(".")}]`;
      text = writeTable(tableOf(item) ?? [], inner, `${text}${gap}${indent}${header}\n`, floats);
    }
  }
  checkStringLength(text.length);
  return text;
}

function writeKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : writeString(key);
}

function writeString(text: string): string {
  // oxlint-disable-next-line no-control-regex
  const escaped = text.replace(/["\\\0-\x1f\x7f]/g, (character) =>
    character === "\x7f" ? `\\u${hex(0x7f, 4)}` : JSON.stringify(character).slice(1, -1),
  );
  return `"${escaped}"`;
}

function writeFloat(number: number, floats: FloatFormat): string {
  if (!Number.isFinite(number)) return formatFloat(number, "g", -1).toLowerCase().replace("+", "");
  const text = formatFloat(number, floats, -1);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

function inline(value: Value, floats: FloatFormat): string {
  if (typeof value === "string") return writeString(value);
  if (typeof value === "number") return writeFloat(value, floats);
  if (value === null) throw new GoError("toml: cannot encode array with nil element");
  if (typeof value !== "object") return String(value);
  if (value instanceof SizedInt) return value.text ? writeString(value.text()) : String(value.value);
  if (value instanceof Uint8Array) return `[${value.join(", ")}]`;
  if (isList(value)) return bounded(`[${value.map((item) => inline(item, floats)).join(", ")}]`);
  const table = tableOf(value);
  if (!table && value instanceof GoStruct) {
    const text = inline(value.marshal(), floats);
    return value.typeName === "time.Time" ? text.slice(1, -1) : text;
  }
  const ordered = table?.toSorted((a, b) => Number(isSection(a)) - Number(isSection(b))) ?? [];
  return bounded(
    `{${ordered.map(([key, item]) => `${writeKey(key)} = ${inline(item, floats)}`).join(", ")}}`,
  );
}

function bounded(text: string): string {
  checkStringLength(text.length);
  return text;
}
