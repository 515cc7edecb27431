import { bytesOf } from "./bytes.ts";

const PRINTABLE = /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u;
const NEEDS_A_LOOK = /[^ !#-&(-[\]-~]/gu;
const SHORT_ESCAPES = new Map(
  Array.from("\x07\b\f\n\r\t\v\\", (character, index) => [character, `\\${"abfnrtv\\".charAt(index)}`]),
);

export function isPrintable(character: string): boolean {
  return PRINTABLE.test(character);
}

export function hex(code: number, width: number): string {
  return code.toString(16).padStart(width, "0");
}

/** Go's `strconv.Quote`, or with `asciiOnly` its `QuoteToASCII`. */
export function quote(text: string, asciiOnly = false, mark = '"'): string {
  const escaped = text.replace(NEEDS_A_LOOK, (character) => {
    if (character === mark) return `\\${mark}`;
    const code = character.codePointAt(0) ?? 0;
    const short = SHORT_ESCAPES.get(character);
    if (short) return short;
    if (isPrintable(character) && (code < 0x80 || !asciiOnly)) return character;
    if (code < 0x80 || (code >= 0xdc80 && code <= 0xdcff)) return `\\x${hex(code & 0xff, 2)}`;
    return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`;
  });
  return mark + escaped + mark;
}

export function hexOfBytes(data: string | Uint8Array): string[] {
  return Array.from(typeof data === "string" ? bytesOf(data) : data, (byte) => hex(byte, 2));
}

/** The number 0.digits × 10^point. Zero has no digits. */
interface Decimal {
  digits: string;
  point: number;
}

/** Go's `strconv.FormatFloat`; a precision of -1 takes the fewest digits that read back exactly. */
export function formatFloat(value: number, format: "e" | "f" | "g" | "b" | "x", precision: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  if (value < 0 || Object.is(value, -0)) return `-${formatFloat(-value, format, precision)}`;
  if (format === "b") return binaryForm(value);
  if (format === "x") return hexForm(value, precision);
  if (precision < 0) return shortestForm(shortest(value), format);
  const exact = exactly(value);
  if (format === "e") return exponentForm(rounded(exact, precision + 1), precision);
  if (format === "f") return fixedForm(rounded(exact, exact.point + precision), precision);
  const significant = Math.max(precision, 1);
  return shortestForm(rounded(exact, significant), "g", significant);
}

function shortestForm(decimal: Decimal, format: "e" | "f" | "g", exponentFrom = 6): string {
  const { digits, point } = decimal;
  const far = digits !== "" && (point < -3 || point > exponentFrom);
  return format === "e" || (format === "g" && far)
    ? exponentForm(decimal, Math.max(digits.length - 1, 0))
    : fixedForm(decimal, Math.max(digits.length - point, 0));
}

function shortest(value: number): Decimal {
  if (value === 0) return { digits: "", point: 0 };
  const [mantissa = "", exponent] = value.toExponential().split("e");
  return { digits: mantissa.replace(".", ""), point: Number(exponent) + 1 };
}

/** The number as mantissa × 2^exponent. */
function bitsOf(value: number): { mantissa: bigint; exponent: number } {
  const [bits = 0n] = new BigUint64Array(Float64Array.of(value).buffer);
  const biased = Number(bits >> 52n);
  const fraction = BigInt.asUintN(52, bits);
  return { mantissa: biased ? fraction | (1n << 52n) : fraction, exponent: Math.max(biased, 1) - 1075 };
}

function exactly(value: number): Decimal {
  if (value === 0) return { digits: "", point: 0 };
  const { mantissa, exponent } = bitsOf(value);
  const digits = String(exponent < 0 ? mantissa * 5n ** BigInt(-exponent) : mantissa << BigInt(exponent));
  return { digits: digits.replace(/0+$/, ""), point: digits.length + Math.min(exponent, 0) };
}

/** Ties go to the even digit, where `toFixed` would round them up. */
function rounded(decimal: Decimal, count: number): Decimal {
  if (count >= decimal.digits.length) return decimal;
  if (count < 0) return { digits: "", point: 0 };
  const kept = BigInt(decimal.digits.slice(0, count));
  const rest = decimal.digits.slice(count);
  const result = rest > "5" || (rest === "5" && kept % 2n === 1n) ? kept + 1n : kept;
  if (result === 0n) return { digits: "", point: 0 };
  const digits = String(result);
  return { digits: digits.replace(/0+$/, ""), point: decimal.point + digits.length - count };
}

function fixedForm({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point < 0 ? "0".repeat(-point) + digits : digits.slice(point);
  return places > 0 ? `${whole}.${fraction.padEnd(places, "0")}` : whole;
}

function exponentForm({ digits, point }: Decimal, places: number): string {
  return `${fixedForm({ digits, point: 1 }, places)}e${signedExponent(digits ? point - 1 : 0)}`;
}

function signedExponent(exponent: number): string {
  return (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(2, "0");
}

function binaryForm(value: number): string {
  const { mantissa, exponent } = bitsOf(value);
  return `${mantissa}p${exponent < 0 ? "" : "+"}${exponent}`;
}

function hexForm(value: number, precision: number): string {
  const { mantissa, exponent } = bitsOf(value);
  const length = mantissa.toString(2).length;
  const places = precision < 0 ? 13 : Math.min(precision, 13);
  const scaled = Number(mantissa) * 2 ** (4 * places + 1 - length);
  const whole = scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled);
  const carried = whole >= 2 ** (4 * places + 1);
  const digits = (carried ? whole / 2 : whole).toString(16);
  const fraction = digits.slice(1).replace(/0+$/, "").padEnd(precision, "0");
  const power = value === 0 ? 0 : exponent + length - (carried ? 0 : 1);
  return `0x${digits.charAt(0)}${fraction && `.${fraction}`}p${signedExponent(power)}`;
}
