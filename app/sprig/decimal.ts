// Sprig's addf and its kin compute in decimal, so that 0.1 + 0.2 is 0.3.
import { GoError } from "../gotemplate/functions.ts";

/** `digits` × 10^`exponent`. */
interface Decimal {
  digits: bigint;
  exponent: number;
}

export type DecimalOperation = (a: Decimal, b: Decimal) => Decimal;

const DIVISION_PLACES = 16;

function decimalOf(value: number): Decimal {
  if (!Number.isFinite(value)) {
    const name = Number.isNaN(value) ? "NaN" : `${value > 0 ? "+" : "-"}Inf`;
    throw new GoError(`Cannot create a Decimal from ${name}`);
  }
  const [mantissa = "", power] = value.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

const shifted = (digits: bigint, places: number): bigint => digits * 10n ** BigInt(Math.max(places, 0));
const abs = (value: bigint): bigint => (value < 0n ? -value : value);

export const add: DecimalOperation = (a, b) => ({
  digits: shifted(a.digits, a.exponent - b.exponent) + shifted(b.digits, b.exponent - a.exponent),
  exponent: Math.min(a.exponent, b.exponent),
});

export const subtract: DecimalOperation = (a, b) => add(a, { ...b, digits: -b.digits });

export const multiply: DecimalOperation = (a, b) => ({
  digits: a.digits * b.digits,
  exponent: a.exponent + b.exponent,
});

/** Rounds half away from zero. */
export const divide: DecimalOperation = (a, b) => {
  if (b.digits === 0n) throw new GoError("decimal division by 0");
  const places = a.exponent - b.exponent + DIVISION_PLACES;
  const divisor = abs(shifted(b.digits, -places));
  const size = (2n * abs(shifted(a.digits, places)) + divisor) / (2n * divisor);
  return { digits: a.digits < 0n === b.digits < 0n ? size : -size, exponent: -DIVISION_PLACES };
};

export function foldAsDecimals(operation: DecimalOperation, operands: number[]): number {
  const { digits, exponent } = operands.map(decimalOf).reduce(operation);
  return Number(`${digits}e${exponent}`);
}
