import { fn, GoError, type Environment, type FunctionTable } from "../gotemplate/functions.ts";
import type { Limiter } from "../gotemplate/limiter.ts";
import {
  GoStruct,
  isList,
  isMap,
  kindOf,
  SizedInt,
  typeName,
  type GoList,
  type GoMap,
  type Value,
} from "../gotemplate/value.ts";

function sameEntries(
  a: ReadonlyMap<string, Value>,
  b: ReadonlyMap<string, Value>,
  limiter: Limiter,
): boolean {
  return a.size === b.size && [...a].every(([key, item]) => deepEqual(item, b.get(key), limiter));
}

/** Go's `reflect.DeepEqual`: values of different types always differ. */
export function deepEqual(a: Value, b: Value | undefined, limiter: Limiter): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || typeName(a) !== typeName(b)) return false;
  limiter.step();
  if (isMap(a) && isMap(b)) return a.type?.nil === b.type?.nil && sameEntries(a, b, limiter);
  if (isList(a) && isList(b))
    return (
      a.type?.nil === b.type?.nil &&
      a.length === b.length &&
      a.every((item, at) => deepEqual(item, b[at], limiter))
    );
  if (a instanceof SizedInt && b instanceof SizedInt) return a.value === b.value;
  if (a instanceof GoStruct && b instanceof GoStruct) return sameEntries(a.fields(), b.fields(), limiter);
  return String(a) === String(b);
}

/** Structs and bytes cannot be changed by a template, so they are shared. */
function copy(value: Value, limiter: Limiter): Value {
  if (isList(value)) {
    limiter.step(value.length + 1);
    const list: GoList = value.map((item) => copy(item, limiter));
    if (value.type) list.type = value.type;
    return list;
  }
  if (!isMap(value)) return value;
  limiter.step(value.size + 1);
  const map: GoMap = new Map();
  for (const [key, item] of value) map.set(key, copy(item, limiter));
  if (value.type) map.type = value.type;
  if (value.origin) map.origin = value.origin;
  return map;
}

function deepCopy(value: Value, { limiter }: Environment): Value {
  if (value === null) throw new GoError("reflect: call of reflect.Value.Type on zero Value");
  return copy(value, limiter);
}

export const REFLECTION: FunctionTable = {
  typeOf: fn(["any"], typeName),
  typeIs: fn(["string", "any"], (name, value) => typeName(value) === name),
  typeIsLike: fn(["string", "any"], (name, value) => [name, `*${name}`].includes(typeName(value))),
  kindOf: fn(["any"], kindOf),
  kindIs: fn(["string", "any"], (name, value) => kindOf(value) === name),
  deepEqual: fn(["any", "any"], (a, b, { limiter }) => deepEqual(a, b, limiter)),
  deepCopy: fn(["any"], deepCopy),
  mustDeepCopy: fn(["any"], deepCopy),
};
