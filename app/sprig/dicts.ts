import {
  fn,
  GoError,
  type Environment,
  type FunctionTable,
  type GoFunction,
} from "../gotemplate/functions.ts";
import { retyped } from "../gotemplate/retype.ts";
import { isMap, isTrue, typeName, type GoMap, type Value } from "../gotemplate/value.ts";
import { toText } from "./cast.ts";
import { stringList } from "./strings.ts";

const PLAIN_MAP = "map[string]interface {}";

/** The same map under the plain type, as Go gives it back when it came in as `.Values`. */
function asPlainMap(map: GoMap): GoMap {
  return typeName(map) === PLAIN_MAP ? map : retyped(map);
}

function dict(items: Value[]): GoMap {
  const map: GoMap = new Map();
  for (let at = 0; at < items.length; at += 2)
    map.set(toText(items[at] ?? null), at + 1 < items.length ? (items[at + 1] ?? null) : "");
  return map;
}

function set(map: GoMap, key: string, value: Value, env: Environment): GoMap {
  if (map.type?.nil) throw new GoError("assignment to entry in nil map");
  env.willChange(map);
  return asPlainMap(map.set(key, value));
}

function unset(map: GoMap, key: string, env: Environment): GoMap {
  env.willChange(map);
  map.delete(key);
  return asPlainMap(map);
}

function notOfType(value: Value, wanted: string): GoError {
  return new GoError(
    `interface conversion: interface {} is ${value === null ? "nil" : typeName(value)}, not ${wanted}`,
  );
}

function plainMap(value: Value): GoMap {
  if (isMap(value) && typeName(value) === PLAIN_MAP) return value;
  throw notOfType(value, PLAIN_MAP);
}

/** `dig key… fallback map`. */
function dig(args: Value[]): Value {
  if (args.length < 3) throw new GoError("dig needs at least three arguments");
  const [fallback = null, map = null] = args.slice(-2);
  let found: Value | undefined = plainMap(map);
  const keys = args.slice(0, -2).map((key) => {
    if (typeof key !== "string") throw notOfType(key, "string");
    return key;
  });
  for (const key of keys) {
    found = plainMap(found).get(key);
    if (found === undefined) return fallback;
  }
  return found;
}

/** As the library mergo does it: false, 0 and "" count as missing, and a map that is taken over stays shared. */
function mergeInto(target: GoMap, source: GoMap, overwrites: boolean, env: Environment): void {
  env.limiter.step(source.size);
  for (const [key, value] of source) {
    const held = target.get(key);
    if (isMap(held) && isMap(value) && !held.type?.nil) {
      mergeInto(held, value, overwrites, env);
      if (held.size > 0) continue;
    }
    if (!overwrites && (value === null || isTrue(held))) continue;
    env.willChange(target);
    target.set(key, value);
  }
}

function merge(overwrites: boolean): GoFunction {
  return fn(["map", "...map"], (first, sources, env) => {
    const target = first.type?.nil && sources.some((source) => !source.type?.nil) ? new Map() : first;
    for (const source of sources) mergeInto(target, source, overwrites, env);
    return asPlainMap(target);
  });
}

function keepKeys(map: GoMap, keys: Iterable<string>): GoMap {
  const kept: GoMap = new Map();
  for (const key of keys) if (map.has(key)) kept.set(key, map.get(key) ?? null);
  return kept;
}

// Go gives `keys` and `values` in random order; the order of insertion is its likeliest.
export const DICTS: FunctionTable = {
  dict: fn(["...any"], dict),
  get: fn(["map", "string"], (map, key) => (map.has(key) ? (map.get(key) ?? null) : "")),
  set: fn(["map", "string", "any"], set),
  unset: fn(["map", "string"], unset),
  hasKey: fn(["map", "string"], (map, key) => map.has(key)),
  pluck: fn(["string", "...map"], (key, maps) =>
    maps.map((map) => map.get(key)).filter((item) => item !== undefined),
  ),
  dig: fn(["...any"], dig),
  keys: fn(["...map"], (maps) => stringList(maps.flatMap((map) => [...map.keys()]))),
  values: fn(["map"], (map) => [...map.values()]),
  pick: fn(["map", "...string"], keepKeys),
  omit: fn(["map", "...string"], (map, keys) =>
    keepKeys(
      map,
      [...map.keys()].filter((key) => !keys.includes(key)),
    ),
  ),
  merge: merge(false),
  mustMerge: merge(false),
  mergeOverwrite: merge(true),
  mustMergeOverwrite: merge(true),
};
