import { fn, GoError, type Environment, type FunctionTable } from "../gotemplate/functions.ts";
import type { Limiter } from "../gotemplate/limiter.ts";
import { isList, isTrue, kindOf, SizedInt, typed, type GoList, type Value } from "../gotemplate/value.ts";
import { toInt } from "./cast.ts";
import { deepEqual } from "./reflection.ts";

const nilList = (): GoList => typed<GoList>({ name: "[]interface {}", nil: true }, []);

/** `complaint` is Sprig's error, with `%s` for the kind of what is not a list. */
function itemsOf(list: Value, complaint: string): Value[] {
  if (isList(list)) return list;
  if (list instanceof Uint8Array) return Array.from(list, (byte) => new SizedInt(BigInt(byte), "uint8"));
  if (list === null) throw new GoError("runtime error: invalid memory address or nil pointer dereference");
  throw new GoError(complaint.replace("%s", kindOf(list)));
}

const itemsFor = (name: string, list: Value): Value[] => itemsOf(list, `Cannot find ${name} on type %s`);
const sliceOrNil = (items: Value[], start: number, end?: number): GoList =>
  items.length === 0 ? nilList() : items.slice(start, end);

function includes(items: Value[], wanted: Value, limiter: Limiter): boolean {
  limiter.step(items.length / 16);
  return items.some((item) => deepEqual(item, wanted, limiter));
}

function uniq(list: Value, { limiter }: Environment): GoList {
  const scalars = new Set<Value>();
  const others: Value[] = [];
  return itemsFor("uniq", list).filter((item) => {
    if (typeof item !== "object") return !scalars.has(item) && scalars.add(item);
    return !includes(others, item, limiter) && others.push(item);
  });
}

function slice(list: Value, bounds: Value[]): Value {
  const items = itemsOf(list, "list should be type of slice or array but %s");
  if (items.length === 0) return null;
  const [start = 0, end = items.length] = bounds.map((bound) => Number(toInt(bound)));
  if (start < 0 || end < start || end > items.length)
    throw new GoError("reflect.Value.Slice: slice index out of bounds");
  if (list instanceof Uint8Array) return list.subarray(start, end);
  const part: GoList = items.slice(start, end);
  return isList(list) && list.type ? typed(list.type, part) : part;
}

function chunk(size: number, list: Value): GoList {
  const items = itemsOf(list, "Cannot chunk type %s");
  const length = Math.floor((items.length - 1) / size) + 1;
  if (size <= 0 && length !== 0) throw new GoError("runtime error: makeslice: len out of range");
  const chunks = Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
  return typed<GoList>({ name: "[][]interface {}" }, chunks);
}

function concat(lists: Value[], { limiter }: Environment): GoList {
  const parts = lists.map((list) => itemsOf(list, "Cannot concat type %s as list"));
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  limiter.items(length);
  return length === 0 ? nilList() : ([] as Value[]).concat(...parts);
}

const append = fn(["any", "any"], (list, item) => [...itemsOf(list, "Cannot push on type %s"), item]);

/** Each has a twin, such as `mustAppend`, that returns its error where this one panics: to a template, the same. */
const WITH_MUST_FORMS: FunctionTable = {
  append,
  push: append,
  prepend: fn(["any", "any"], (list, item) => [item, ...itemsOf(list, "Cannot prepend on type %s")]),
  first: fn(["any"], (list) => itemsFor("first", list).at(0) ?? null),
  last: fn(["any"], (list) => itemsFor("last", list).at(-1) ?? null),
  rest: fn(["any"], (list) => sliceOrNil(itemsFor("rest", list), 1)),
  initial: fn(["any"], (list) => sliceOrNil(itemsFor("initial", list), 0, -1)),
  reverse: fn(["any"], (list) => itemsFor("reverse", list).toReversed()),
  compact: fn(["any"], (list) => itemsOf(list, "Cannot compact on type %s").filter(isTrue)),
  uniq: fn(["any"], uniq),
  without: fn(["any", "...any"], (list, unwanted, { limiter }) =>
    itemsFor("without", list).filter((item) => !includes(unwanted, item, limiter)),
  ),
  has: fn(
    ["any", "any"],
    (item, list, { limiter }) => list !== null && includes(itemsFor("has", list), item, limiter),
  ),
  slice: fn(["any", "...any"], slice),
  chunk: fn(["int", "any"], chunk),
};

export const LISTS: FunctionTable = {
  list: fn(["...any"], (items) => items),
  tuple: fn(["...any"], (items) => items),
  concat: fn(["...any"], concat),
  ...WITH_MUST_FORMS,
  ...Object.fromEntries(
    Object.entries(WITH_MUST_FORMS).map(([name, twin]) => [
      `must${name.charAt(0).toUpperCase()}${name.slice(1)}`,
      twin,
    ]),
  ),
};
