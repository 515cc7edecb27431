import { byteLength, bytesOf } from "./bytes.ts";
import { COMPARISONS } from "./compare.ts";
import { ESCAPERS } from "./escapers.ts";
import { formatValue, sprint, sprintf } from "./fmt.ts";
import type { Result } from "./frame.ts";
import { type FunctionTable, GoError, type GoFunction, fn } from "./functions.ts";
import { type GoList, SizedInt, type Value, integerOf, isList, isMap, isTrue, typeName } from "./value.ts";

type Sequence = string | Uint8Array | GoList;

function isSequence(value: Value): value is Sequence {
  return typeof value === "string" || isList(value) || value instanceof Uint8Array;
}

function lengthOf(value: Result): number {
  if (value === undefined) throw new GoError("reflect: call of reflect.Value.Type on zero Value");
  if (value === null) throw new GoError("len of nil pointer");
  if (isMap(value)) return value.size;
  if (!isSequence(value)) throw new GoError(`len of type ${typeName(value)}`);
  return typeof value === "string" ? byteLength(value) : value.length;
}

function position(index: Value, length: number): number {
  if (index === null) throw new GoError("cannot index slice/array with nil");
  const integer = integerOf(index);
  if (integer === undefined) throw new GoError(`cannot index slice/array with type ${typeName(index)}`);
  if (integer < 0 || integer > length) throw new GoError(`index out of range: ${integer}`);
  return Number(integer);
}

function itemOf(collection: Value, key: Value): Value {
  if (collection === null) throw new GoError("index of nil pointer");
  if (isMap(collection)) {
    if (key === null) throw new GoError("value is nil; should be of type string");
    if (typeof key !== "string") throw new GoError(`value has type ${typeName(key)}; should be string`);
    return collection.get(key) ?? collection.type?.zero ?? null;
  }
  if (!isSequence(collection)) throw new GoError(`can't index item of type ${typeName(collection)}`);
  const items = typeof collection === "string" ? bytesOf(collection) : collection;
  const item = items[position(key, items.length)];
  if (item === undefined)
    throw new GoError(`reflect: ${typeof collection === "string" ? "string" : "slice"} index out of range`);
  return isList(items) ? item : new SizedInt(BigInt(Number(item)), "uint8");
}

function index(collection: Result, keys: Value[]): Value {
  if (collection === undefined || collection === null) throw new GoError("index of untyped nil");
  return keys.reduce(itemOf, collection);
}

/** No template can get hold of a function as a value. */
function callValue(callee: Value): never {
  throw new GoError(callee === null ? "call of nil" : `non-function of type ${typeName(callee)}`);
}

function shortCircuiting(stopsAt: boolean): GoFunction {
  return { ...fn(["any", "...any"], () => null), stopsAt };
}

/** The functions of text/template itself, less `slice`, which Sprig replaces. */
export const BUILTINS: FunctionTable = {
  and: shortCircuiting(false),
  or: shortCircuiting(true),
  not: fn(["any"], (value) => !isTrue(value)),
  len: fn(["reflected"], (value) => BigInt(lengthOf(value))),
  index: fn(["reflected", "...any"], index),
  call: fn(["any", "...any"], callValue),
  print: fn(["...any"], sprint),
  println: fn(["...any"], (operands) => `${operands.map(formatValue).join(" ")}\n`),
  printf: fn(["string", "...any"], sprintf),
  ...COMPARISONS,
  ...ESCAPERS,
};
