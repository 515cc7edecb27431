/** Integers that a float64 cannot hold exactly are bigints. */
export type Scalar = null | boolean | number | bigint | string;

function spellings(words: string, value: Scalar): [string, Scalar][] {
  return words.split(" ").map((word) => [word, value]);
}

const WORDS = new Map<string, Scalar>([
  ...spellings("y Y yes Yes YES true True TRUE on On ON", true),
  ...spellings("n N no No NO false False FALSE off Off OFF", false),
  ...spellings(" ~ null Null NULL", null),
  ...spellings(".nan .NaN .NAN", NaN),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", Infinity),
  ...spellings("-.inf -.Inf -.INF", -Infinity),
]);

const SMALL_DECIMAL = /^(?:0|-?[1-9]\d{0,14})$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const FRACTION = /^\.\d+(?:_\d+)*(?:[eE][-+]?\d+(?:_\d+)*)?$/;

/** What go-yaml makes of an unquoted scalar: YAML 1.1 without base 60, and with dates left as text. */
export function resolvePlain(text: string): Scalar {
  if (text.length <= 5) {
    const word = WORDS.get(text);
    if (word !== undefined) return word;
  }
  const first = text.charCodeAt(0);
  if (first > 0x39 || first < 0x2b) return text;
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (text.startsWith(".") && !FRACTION.test(text)) return text;
  const digits = text.replaceAll("_", "");
  const integer = readInteger(digits);
  if (integer !== undefined) return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

/** An int64, or without a sign a uint64, in any of Go's bases. */
function readInteger(digits: string): bigint | undefined {
  const [, sign, body] = INTEGER.exec(digits.replace(/^0b([-+])/, "$10b")) ?? [];
  if (body === undefined || body.replace(/^0.0*/, "").length > 64) return undefined;
  const size = BigInt(body.replace(/^0(?=\d)/, "0o"));
  const value = sign === "-" ? -size : size;
  return value >= -(2n ** 63n) && value < 2n ** (sign ? 63n : 64n) ? value : undefined;
}

export function isIntegerText(text: string): boolean {
  return readInteger(text.replaceAll("_", "")) !== undefined;
}

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt](?=.*(?:Z|[-+]\d\d:\d\d)$)| +(?=[\d:.,]*$))(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(?:Z|[-+](\d\d):(\d\d))?)?$/;

/** Whether go-yaml takes the text for a point in time. */
export function isTimestamp(text: string): boolean {
  const parts = TIMESTAMP.exec(text);
  if (!parts) return false;
  const [, year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, zoneHour = 0, zoneMinute = 0] =
    parts.map((part) => Number(part ?? 0));
  // The calendar repeats every 400 years, and Date takes years below 100 for the 1900s.
  const daysInMonth = new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
  const dateIsReal = month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth;
  return dateIsReal && hour < 24 && minute < 60 && second < 60 && zoneHour <= 24 && zoneMinute <= 60;
}

/** Go's shortest `%g`, as go-yaml spells it. */
export function floatText(value: number): string {
  if (Number.isNaN(value)) return ".nan";
  if (!Number.isFinite(value)) return value > 0 ? ".inf" : "-.inf";
  if (Object.is(value, -0)) return "-0";
  const [digits, power] = value.toExponential().split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 6) return String(value);
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** A float that is used as a key is written with the digits of a float32. */
export function floatKeyText(value: number): string {
  const single = Math.fround(value);
  if (single === 0 || !Number.isFinite(single)) return floatText(single);
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  return floatText(Number(single.toPrecision(digits)));
}
