import { compareStrings } from "./bytes.ts";
import { formatValue, sprintf } from "./fmt.ts";
import type { Result } from "./frame.ts";
import { type FunctionTable, GoError, fn } from "./functions.ts";
import { GoStruct, SizedInt, type Value, isList, isMap, kindOf, typeName } from "./value.ts";

type Basic = boolean | number | bigint | string;

/** Integers of all sizes compare with each other; nil, collections and structs are not basic. */
function basic(value: Result): Basic | undefined {
  if (value instanceof SizedInt) return value.value;
  return typeof value === "object" ? undefined : value;
}

function incompatible(a: Value, b: Value): GoError {
  return new GoError(`incompatible types for comparison: ${typeName(a)} and ${typeName(b)}`);
}

function isNil(value: Value): boolean {
  return value === null || ((isMap(value) || isList(value)) && value.type?.nil === true);
}

function equal(a: Value, b: Value): boolean {
  const left = basic(a);
  const right = basic(b);
  if (typeof left !== typeof right) {
    if (a === null || b === null) return false;
    throw incompatible(a, b);
  }
  if (left !== undefined) return left === right;
  if (a !== null && b !== null && kindOf(a) !== kindOf(b))
    throw new GoError(sprintf("non-comparable types %s: %v, %s: %v", [a, typeName(a), typeName(b), b]));
  if (isNil(a) || isNil(b)) return isNil(a) === isNil(b);
  if (!(b instanceof GoStruct)) throw new GoError(sprintf("non-comparable type %s: %v", [b, typeName(b)]));
  return (
    a === b || (kindOf(b) === "struct" && typeName(a) === b.typeName && formatValue(a) === formatValue(b))
  );
}

function less(a: Value, b: Value): boolean {
  const left = basic(a);
  const right = basic(b);
  if (left === undefined || right === undefined) throw new GoError("invalid type for comparison");
  if (typeof left !== typeof right) throw incompatible(a, b);
  if (typeof left === "boolean") throw new GoError("invalid type for comparison");
  return typeof left === "string" ? compareStrings(left, String(right)) < 0 : left < (right as typeof left);
}

export const COMPARISONS: FunctionTable = {
  eq: fn(["any", "...any"], (value, others) => {
    if (others.length === 0) throw new GoError("missing argument for comparison");
    return others.some((other) => equal(value, other));
  }),
  ne: fn(["any", "any"], (a, b) => !equal(a, b)),
  lt: fn(["any", "any"], less),
  le: fn(["any", "any"], (a, b) => less(a, b) || equal(a, b)),
  gt: fn(["any", "any"], (a, b) => !less(a, b) && !equal(a, b)),
  ge: fn(["any", "any"], (a, b) => !less(a, b)),
};
