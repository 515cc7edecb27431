import { formatValue } from "../gotemplate/fmt.ts";
import {
  fn,
  GoError,
  type Environment,
  type FunctionTable,
  type GoFunction,
} from "../gotemplate/functions.ts";
import { int64, INT_SLICE, typed, type GoList, type Value } from "../gotemplate/value.ts";
import { fitsInt64, parseDecimalInt, toFloat, toInt } from "./cast.ts";
import { add, divide, foldAsDecimals, multiply, subtract, type DecimalOperation } from "./decimal.ts";

function divisor(value: Value): bigint {
  const result = toInt(value);
  if (result === 0n) throw new GoError("runtime error: integer divide by zero");
  return result;
}

function foldInts(operation: (a: bigint, b: bigint) => bigint): GoFunction {
  return fn(["any", "...any"], (first, rest) => int64(rest.map(toInt).reduce(operation, toInt(first))));
}

function foldDecimals(operation: DecimalOperation): GoFunction {
  return fn(["any", "...any"], (first, rest) => foldAsDecimals(operation, [first, ...rest].map(toFloat)));
}

/** A negative number's fraction is negative too, so it always rounds down. */
function round(value: Value, places: number, [threshold = 0.5]: number[]): number {
  const scale = Number(`1e${places}`);
  const scaled = scale * toFloat(value);
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
}

function fromOctal(value: Value): bigint {
  const [, sign, digits = "0"] = /^([+-]?)([0-7]+)$/.exec(formatValue(value)) ?? [];
  const result = BigInt(`0o${digits}`) * (sign === "-" ? -1n : 1n);
  return fitsInt64(result) ? result : 0n;
}

function untilStep(start: number, stop: number, step: number, { limiter }: Environment): GoList {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  limiter.items(length);
  const steps: GoList = Array.from({ length }, (_, index) => BigInt(start + index * step));
  return typed(INT_SLICE, steps);
}

/** As the shell's: `last`, `first last` or `first step last`. */
function seq(bounds: number[], env: Environment): string {
  const last = bounds.at(-1);
  if (last === undefined || bounds.length > 3) return "";
  const [first = 1, step] = bounds.slice(0, -1);
  const direction = last < first ? -1 : 1;
  return untilStep(first, last + direction, step ?? direction, env).join(" ");
}

const max = foldInts((a, b) => (b > a ? b : a));

export const NUMBERS: FunctionTable = {
  atoi: fn(["string"], parseDecimalInt),
  int: fn(["any"], toInt),
  int64: fn(["any"], (value) => int64(toInt(value))),
  float64: fn(["any"], toFloat),
  toDecimal: fn(["any"], (value) => int64(fromOctal(value))),

  add1: fn(["any"], (value) => int64(toInt(value) + 1n)),
  add: fn(["...any"], (values) => int64(values.map(toInt).reduce((a, b) => a + b, 0n))),
  sub: fn(["any", "any"], (a, b) => int64(toInt(a) - toInt(b))),
  div: fn(["any", "any"], (a, b) => int64(toInt(a) / divisor(b))),
  mod: fn(["any", "any"], (a, b) => int64(toInt(a) % divisor(b))),
  mul: foldInts((a, b) => BigInt.asIntN(64, a * b)),
  max,
  biggest: max,
  min: foldInts((a, b) => (b < a ? b : a)),

  add1f: fn(["any"], (value) => foldAsDecimals(add, [toFloat(value), 1])),
  addf: fn(["...any"], (values) => foldAsDecimals(add, [0, ...values.map(toFloat)])),
  subf: foldDecimals(subtract),
  mulf: foldDecimals(multiply),
  divf: foldDecimals(divide),
  maxf: fn(["any", "...any"], (first, rest) => Math.max(toFloat(first), ...rest.map(toFloat))),
  minf: fn(["any", "...any"], (first, rest) => Math.min(toFloat(first), ...rest.map(toFloat))),
  ceil: fn(["any"], (value) => Math.ceil(toFloat(value))),
  floor: fn(["any"], (value) => Math.floor(toFloat(value))),
  round: fn(["any", "int", "...float64"], round),

  until: fn(["int"], (count, env) => untilStep(0, count, count < 0 ? -1 : 1, env)),
  untilStep: fn(["int", "int", "int"], untilStep),
  seq: fn(["...int"], seq),
};
