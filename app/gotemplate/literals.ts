import { bytesOf, stringOf } from "./bytes.ts";
import { formatValue } from "./fmt.ts";
import { ParseError } from "./lexer.ts";
import type { Constant } from "./nodes.ts";
import { quote } from "./strconv.ts";
import { GoStruct, type Value } from "./value.ts";

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^])/g;
const INTEGER = /^(?:0[xX](?:_?[\da-fA-F])+|0[oO]?(?:_?[0-7])+|0[bB](?:_?[01])+|[1-9](?:_?\d)*|0)$/;
const DECIMAL = /^(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:[eE][+-]?\d(?:_?\d)*)?$/;
const HEX_FLOAT = /^0[xX](?=\.?[\da-fA-F])([\da-fA-F]*)\.?([\da-fA-F]*)[pP]([+-]?\d+)$/;

/** The code of an escape, or undefined if Go has no such escape between these quotes. */
function escapeCode(escape: string, mark: string): number | undefined {
  const letter = escape.charAt(1);
  if (escape.length === 2)
    return letter === mark ? mark.charCodeAt(0) : [7, 8, 12, 10, 13, 9, 11, 92]["abfnrtv\\".indexOf(letter)];
  const code = letter <= "3" ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
  return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? undefined : code;
}

export function unquote(literal: string, at: number): string {
  const inner = literal.slice(1, -1);
  if (literal.startsWith("`")) return inner.replaceAll("\r", "");
  if (!inner.includes("\\")) return inner;
  let hasBytes = false;
  const text = inner.replace(ESCAPE, (escape) => {
    const code = escapeCode(escape, '"');
    if (code === undefined) throw new ParseError("invalid syntax", at);
    if (code < 0x80 || escape.length > 4) return String.fromCodePoint(code);
    hasBytes = true;
    return String.fromCharCode(0xdc00 + code);
  });
  return hasBytes ? stringOf(bytesOf(text)) : text;
}

export function readCharacter(text: string, at: number): Reading {
  const [first = ""] = text.startsWith("'\\") ? (text.match(ESCAPE) ?? []) : text.slice(1, -1);
  const code = first.startsWith("\\") ? escapeCode(first, "'") : first.codePointAt(0);
  if (code === undefined) throw new ParseError("invalid syntax", at);
  if (text.length !== first.length + 2) throw new ParseError(`malformed character constant: ${text}`, at);
  return { value: BigInt(code), asInteger: BigInt(code), asFloat: code };
}

export function readNumber(text: string, at: number): Reading {
  const constant = text.endsWith("i")
    ? complexConstant(text)
    : (integerConstant(text) ?? floatConstant(text));
  if (constant) return constant;
  const problem = parseFloat64(text) === undefined ? "illegal number syntax" : "integer overflow";
  throw new ParseError(`${problem}: ${quote(text)}`, at);
}

export type Reading = Pick<Constant, "value" | "asInteger" | "asFloat">;

function integerConstant(text: string): Reading | undefined {
  const digits = text.replace(/^[+-]/, "");
  if (!INTEGER.test(digits)) return undefined;
  const size = BigInt(digits.replaceAll("_", "").replace(/^0(?=\d)/, "0o"));
  const integer = text.startsWith("-") ? -size : size;
  const asFloat = Number(integer);
  // Go takes the `e` of a hexadecimal number with a sign for an exponent.
  if (/^[+-].*e/i.test(text)) return { value: asFloat, asInteger: integer, asFloat };
  if (BigInt.asIntN(64, integer) === integer) return { value: integer, asInteger: integer, asFloat };
  return digits === text && integer < 2n ** 64n ? { value: undefined, asFloat } : undefined;
}

function floatConstant(text: string): Reading | undefined {
  const value = parseFloat64(text);
  if (value === undefined || !/[.eEpP]/.test(text)) return undefined;
  const whole = Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  return { value, asFloat: value, asInteger: whole ? BigInt(value) : undefined };
}

function parseFloat64(text: string): number | undefined {
  const digits = text.replace(/^[+-]/, "");
  const [, whole, fraction = "", exponent] = HEX_FLOAT.exec(digits.replaceAll("_", "")) ?? [];
  let size = NaN;
  if (DECIMAL.test(digits)) size = Number(digits.replaceAll("_", ""));
  else if (exponent) size = parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
  return Number.isFinite(size) ? (text.startsWith("-") ? -size : size) : undefined;
}

function complexConstant(text: string): Reading | undefined {
  const split = text.search(/(?<=[^eEpP])[+-]/);
  const real = split < 0 ? 0 : parseFloat64(text.slice(0, split));
  const imaginary = parseFloat64(text.slice(Math.max(split, 0), -1));
  return real === undefined || imaginary === undefined ? undefined : { value: new Complex(real, imaginary) };
}

/** No function computes with these, so it is enough that they print. */
class Complex extends GoStruct {
  readonly typeName = "complex128";

  constructor(
    private readonly real: number,
    private readonly imaginary: number,
  ) {
    super();
  }

  fields(): ReadonlyMap<string, Value> {
    return new Map();
  }

  override text(): string {
    return `(${formatValue(this.real)}${this.imaginary < 0 ? "" : "+"}${formatValue(this.imaginary)}i)`;
  }
}
