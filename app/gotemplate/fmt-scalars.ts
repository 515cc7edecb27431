// How each verb of Go's fmt prints a number or a string. Each gives undefined for a verb that does not fit.
import { bytesOf, isAscii } from "./bytes.ts";
import { formatFloat, hex, hexOfBytes, isPrintable, quote } from "./strconv.ts";

/** One `%…` of a format. */
export interface Directive {
  verb: string;
  plus?: boolean;
  minus?: boolean;
  sharp?: boolean;
  space?: boolean;
  zero?: boolean;
  /** `%+v` */
  fieldNames?: boolean;
  /** `%#v` */
  goSyntax?: boolean;
  width?: number;
  precision?: number;
}

const BASES: Record<string, number> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };
const SHARP_PREFIXES: Record<string, string> = { b: "0b", x: "0x", X: "0x" };
// oxlint-disable-next-line no-control-regex
const NOT_BACKQUOTABLE = /[`\0-\x08\n-\x1f\x7f\ufeff\udc80-\udcff]/u;

export function pad(text: string, { width, minus, zero }: Directive, zeros = zero): string {
  if (!width) return text;
  const missing = Math.max(width - (isAscii(text) ? text.length : Array.from(text).length), 0);
  return minus ? text + " ".repeat(missing) : (zeros ? "0" : " ").repeat(missing) + text;
}

function signOf(negative: boolean, { plus, space }: Directive): string {
  return negative ? "-" : plus ? "+" : space ? " " : "";
}

function runeOf(value: bigint): string {
  const valid = value >= 0n && value <= 0x10ffffn && (value < 0xd800n || value > 0xdfffn);
  return valid ? String.fromCodePoint(Number(value)) : "\ufffd";
}

export function formatInteger(value: bigint, directive: Directive, unsigned = false): string | undefined {
  const { verb, sharp, precision, width = 0 } = directive;
  if (verb === "c") return pad(runeOf(value), directive);
  if (verb === "q") return pad(quote(runeOf(value), directive.plus, "'"), directive);
  if (verb === "U") return formatCodePoint(value, directive);
  if (directive.goSyntax && unsigned)
    return formatInteger(value, { ...directive, verb: "x", sharp: true, goSyntax: false });
  const base = BASES[verb];
  if (!base) return undefined;
  if (precision === 0 && value === 0n) return " ".repeat(width);
  const sign = signOf(value < 0n, directive);
  const least = precision ?? (directive.zero && !directive.minus ? width - sign.length : 0);
  let digits = (value < 0n ? -value : value).toString(base).padStart(least, "0");
  if (sharp) digits = (base === 8 && !digits.startsWith("0") ? "0" : (SHARP_PREFIXES[verb] ?? "")) + digits;
  if (verb === "O") digits = `0o${digits}`;
  return pad(sign + (verb === "X" ? digits.toUpperCase() : digits), directive, false);
}

function formatCodePoint(value: bigint, directive: Directive): string {
  const digits = BigInt.asUintN(64, value).toString(16).toUpperCase();
  const rune = runeOf(value);
  const shown = directive.sharp && rune.codePointAt(0) === Number(value) && isPrintable(rune);
  const text = `U+${digits.padStart(Math.max(directive.precision ?? 0, 4), "0")}`;
  return pad(shown ? `${text} '${rune}'` : text, directive, false);
}

export function formatNumber(value: number, directive: Directive): string | undefined {
  const { verb, width = 0 } = directive;
  if (!"vbgGxXfFeE".includes(verb)) return undefined;
  const format = (verb === "v" ? "g" : verb.toLowerCase()) as "e" | "f" | "g" | "b" | "x";
  const precision = directive.precision ?? (format === "e" || format === "f" ? 6 : -1);
  const sign = signOf(value < 0 || Object.is(value, -0), directive);
  if (Number.isNaN(value)) return pad(`${sign}NaN`, directive, false);
  if (!Number.isFinite(value)) return pad(`${sign || "+"}Inf`, directive, false);
  let digits = formatFloat(Math.abs(value), format, precision);
  if (directive.sharp && format !== "b")
    digits = withPoint(digits, "vgGx".includes(verb) ? (precision < 0 ? 6 : precision) : 0);
  if ("GXE".includes(verb)) digits = digits.toUpperCase();
  if (directive.zero && !directive.minus) digits = digits.padStart(width - sign.length, "0");
  return pad(sign + digits, directive);
}

/** The `#` flag: always a point, and zeros up to so many significant digits. */
function withPoint(number: string, significant: number): string {
  const exponentAt = number.search(/[ep][+-]|$/);
  const mantissa = number.slice(0, exponentAt);
  const counted = mantissa === "0" ? 1 : mantissa.replace(".", "").replace(/^0+/, "").length;
  const zeros = "0".repeat(Math.max(significant - counted, 0));
  return mantissa + (mantissa.includes(".") ? "" : ".") + zeros + number.slice(exponentAt);
}

export function formatString(text: string, directive: Directive): string | undefined {
  const { verb, precision } = directive;
  if (verb === "x" || verb === "X") return formatHex(text, directive);
  const cut = precision === undefined ? text : Array.from(text).slice(0, precision).join("");
  if (verb === "s" || (verb === "v" && !directive.goSyntax)) return pad(cut, directive);
  if (verb !== "q" && verb !== "v") return undefined;
  const raw = directive.sharp && !NOT_BACKQUOTABLE.test(cut);
  return pad(raw ? `\`${cut}\`` : quote(cut, directive.plus), directive);
}

function formatHex(text: string, directive: Directive): string {
  const pairs = hexOfBytes(bytesOf(text).subarray(0, directive.precision));
  const prefix = directive.sharp && pairs.length > 0 ? "0x" : "";
  const digits = prefix + pairs.join(directive.space ? ` ${prefix}` : "");
  return pad(directive.verb === "X" ? digits.toUpperCase() : digits, directive);
}

/** `%#U`, as Go's errors name a character. */
export function describeCharacter(character: string): string {
  const code = `U+${hex(character.codePointAt(0) ?? 0, 4).toUpperCase()}`;
  return isPrintable(character) ? `${code} '${character}'` : code;
}
