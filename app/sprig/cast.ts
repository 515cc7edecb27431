// How Sprig makes a string or a number of any value. What cannot be read as a number is zero, never an error.
import { stringOf } from "../gotemplate/bytes.ts";
import { formatValue } from "../gotemplate/fmt.ts";
import { SizedInt, type Value } from "../gotemplate/value.ts";

const MIN_INT = -(2n ** 63n);
const MAX_INT = 2n ** 63n - 1n;
const INTEGER = /^([+-]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
const DECIMAL_FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEX_FLOAT = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;

export function toText(value: Value): string {
  if (typeof value === "string") return value;
  return value instanceof Uint8Array ? stringOf(value) : formatValue(value);
}

export function fitsInt64(value: bigint): boolean {
  return value >= MIN_INT && value <= MAX_INT;
}

/** Go's `strconv.ParseInt(text, 10, 64)` with its error ignored: too large a number gives the largest. */
export function parseDecimalInt(text: string): bigint {
  const value = /^[+-]?\d+$/.test(text) ? BigInt(text) : 0n;
  if (fitsInt64(value)) return value;
  return value < 0n ? MIN_INT : MAX_INT;
}

/** Reads an integer as Go source writes it, so `010` is 8; `1.0` passes too. */
function parseGoInt(text: string): bigint {
  const [, sign, digits] = INTEGER.exec(text.replace(/\.0+\.*$/, "")) ?? [];
  if (digits === undefined) return 0n;
  const size = BigInt(digits.replaceAll("_", "").replace(/^0(?=\d)/, "0o"));
  const value = sign === "-" ? -size : size;
  return fitsInt64(value) ? value : 0n;
}

function parseGoFloat(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const plain = text.replace(/(?<=\d)_(?=\d)/g, "");
  const value = DECIMAL_FLOAT.test(plain) ? Number(plain) : parseHexFloat(plain);
  return Number.isFinite(value) ? value : 0;
}

function parseHexFloat(text: string): number {
  const [, sign, whole = "", fraction = "", exponent] = HEX_FLOAT.exec(text) ?? [];
  return parseInt(`${sign}${whole}${fraction}`, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
}

function sizedValue(value: Value): bigint {
  return value instanceof SizedInt && value.typeName !== "time.Duration" ? value.value : 0n;
}

export function toInt(value: Value): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "string") return parseGoInt(value);
  if (typeof value === "boolean") return BigInt(value);
  // On amd64, Go turns a float that is out of range into the lowest integer.
  if (typeof value === "number") return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : MIN_INT;
  return BigInt.asIntN(64, sizedValue(value));
}

export function toFloat(value: Value): number {
  if (typeof value === "string") return parseGoFloat(value);
  return Number(typeof value === "object" ? sizedValue(value) : value);
}
