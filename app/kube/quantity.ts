import type { Json } from "../json/value.ts";

/** One whole unit, in the billionths that a quantity is counted in. */
export const NANO = 10n ** 9n;
const DECIMAL_SUFFIXES = "num kMGTPE";
const BINARY_SUFFIXES = "KMGTPE";
const QUANTITY = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\d{1,3}))?$/;

/** A quantity such as `500m`, `1Gi` or 2, in billionths and rounded up. */
export function parseQuantity(value: Json | undefined): bigint | undefined {
  const parts =
    typeof value === "string" || typeof value === "number" ? QUANTITY.exec(`${value}`.trim()) : null;
  if (!parts) return undefined;
  const [, sign, whole, fraction = "", binary, decimal = " ", exponent = "0"] = parts;
  const digits =
    BigInt(`${whole}${fraction}`) * 1024n ** BigInt(binary ? BINARY_SUFFIXES.indexOf(binary) + 1 : 0);
  const power = 3 * DECIMAL_SUFFIXES.indexOf(decimal) + Number(exponent) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(power));
  const nanos = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === "-" ? -nanos : nanos;
}

/** As the server writes it: with the largest suffix that leaves a whole number. */
export function formatQuantity(nanos: bigint, binary: boolean): string {
  if (nanos === 0n) return "0";
  const inBinary = binary && nanos % NANO === 0n && (nanos < 0n ? -nanos : nanos) >= 1024n * NANO;
  const [base, suffixes] = inBinary ? [1024n, ` ${BINARY_SUFFIXES}`] : [1000n, DECIMAL_SUFFIXES];
  let [number, step] = [inBinary ? nanos / NANO : nanos, 0];
  for (; number % base === 0n && step < suffixes.length - 1; step++) number /= base;
  return `${number}${suffixes.charAt(step).trim()}${inBinary && step > 0 ? "i" : ""}`;
}

/** `1024Mi` as `1Gi`, and `0.5` as `500m`. */
export function canonicalQuantity(value: Json | undefined): string {
  return formatQuantity(parseQuantity(value) ?? 0n, typeof value === "string" && value.endsWith("i"));
}
