import { sortedKeys, toBinary } from "../gotemplate/bytes.ts";
import { GoError } from "../gotemplate/functions.ts";
import { checkStringLength } from "../gotemplate/limiter.ts";
import { formatFloat, hex } from "../gotemplate/strconv.ts";
import { type GoMap, GoStruct, SizedInt, type Value, isList, isMap } from "../gotemplate/value.ts";

interface JsonStyle {
  /** Leave `<`, `>` and `&` as they are. */
  raw?: boolean;
  /** One item on a line, indented by two spaces. */
  pretty?: boolean;
}

/** Where Go starts to look for a cycle; nothing real is this deep. */
const CYCLE_DEPTH = 1000;
/* oxlint-disable no-control-regex */
const SPECIAL = /["\\\0-\x1f\u2028\u2029\ud800-\udfff]/gu;
const SPECIAL_IN_HTML = /["\\\0-\x1f\u2028\u2029\ud800-\udfff<>&]/gu;

/** The bytes of Go's encoding/json. Throws `GoError` where it fails. */
export function encodeJson(value: Value, style: JsonStyle = {}): string {
  return encode(value, style, 0);
}

function encode(value: Value, style: JsonStyle, depth: number): string {
  if (typeof value === "string") return encodeString(value, style);
  if (typeof value === "number") return encodeFloat(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof SizedInt) return String(value.value);
  if (value instanceof Uint8Array) return `"${btoa(toBinary(value))}"`;
  if (value instanceof GoStruct) {
    const form = value.marshal();
    return isMap(form) ? encodeObject(form, [...form.keys()], style, depth) : encode(form, style, depth);
  }
  if (value.type?.nil) return "null";
  if (depth > CYCLE_DEPTH)
    throw new GoError("json: unsupported value: encountered a cycle via map[string]interface {}");
  if (isList(value)) return enclose("[]", value, (item) => encode(item, style, depth + 1), style, depth);
  return encodeObject(value, sortedKeys(value), style, depth);
}

function encodeObject(map: GoMap, keys: string[], style: JsonStyle, depth: number): string {
  const colon = style.pretty ? ": " : ":";
  const entry = (key: string): string =>
    encodeString(key, style) + colon + encode(map.get(key) ?? null, style, depth + 1);
  return enclose("{}", keys, entry, style, depth);
}

function enclose<Item>(
  brackets: string,
  items: Item[],
  write: (item: Item) => string,
  style: JsonStyle,
  depth: number,
): string {
  if (items.length === 0) return brackets;
  const outer = style.pretty ? `\n${"  ".repeat(depth)}` : "";
  const inner = style.pretty ? `${outer}  ` : "";
  let text = "";
  for (const item of items) {
    text += (text ? "," : brackets.charAt(0)) + inner + write(item);
    checkStringLength(text.length);
  }
  return text + outer + brackets.charAt(1);
}

function encodeString(text: string, { raw }: JsonStyle): string {
  return `"${text.replace(raw ? SPECIAL : SPECIAL_IN_HTML, escape)}"`;
}

function escape(character: string): string {
  if (character >= "\ud800") return "\\ufffd";
  const standard = JSON.stringify(character).slice(1, -1);
  return standard === character ? `\\u${hex(character.charCodeAt(0), 4)}` : standard;
}

/** Go follows JavaScript here, but for the sign of zero. */
function encodeFloat(number: number): string {
  if (!Number.isFinite(number)) throw new GoError(`json: unsupported value: ${formatFloat(number, "g", -1)}`);
  return Object.is(number, -0) ? "-0" : String(number);
}
