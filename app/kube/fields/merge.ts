import { field, isObject, type Json, type JsonObject, sameJson } from "../../json/value.ts";
import type { Layout } from "./layout.ts";

type Maybe = Json | undefined;

/** The parts of a map or keyed list, each under its step in a field path; nothing for a value that is a whole. */
function partsOf(value: Maybe, layout: Layout): Map<string, Json> | undefined {
  const { stepOf } = layout;
  if (Array.isArray(value)) return stepOf && new Map(value.map((item) => [stepOf(item), item]));
  if (!isObject(value) || layout.atomic) return undefined;
  return new Map(Object.entries(value).map(([key, child]) => [`.${key}`, child ?? null]));
}

function assemble(parts: Map<string, Json>, like: Json): Json {
  if (Array.isArray(like)) return [...parts.values()];
  return Object.fromEntries([...parts].map(([step, value]) => [step.slice(1), value]));
}

/** Every value that can have an owner of its own, by its path, such as `.spec.ports[name="web"].port`. */
export function leavesOf(
  value: Json,
  layout: Layout,
  path = "",
  into = new Map<string, Json>(),
): Map<string, Json> {
  const parts = partsOf(value, layout);
  if (!parts || parts.size === 0) return into.set(path, value);
  for (const [step, part] of parts) leavesOf(part, layout.child(step.slice(1)), path + step, into);
  return into;
}

/** Who held the fields of the live object before an apply. */
export interface Owners {
  byApplier(path: string): boolean;
  byOthers(path: string): boolean;
}

/** Lays an applied configuration over the live value, less what the applier has let go and no one else holds. */
export function mergeApplied(live: Maybe, applied: Maybe, layout: Layout, owners: Owners, path = ""): Maybe {
  if (live === undefined) return applied;
  if (applied === undefined && isAbandoned(live, layout, owners, path)) return undefined;
  const parts = partsOf(live, layout);
  if (!parts) return applied === undefined ? live : applied;
  const given =
    applied === undefined || applied === null ? new Map<string, Json>() : partsOf(applied, layout);
  if (!given || (applied && Array.isArray(applied) !== Array.isArray(live))) return applied;
  const merged = new Map<string, Json>();
  for (const step of new Set([...given.keys(), ...parts.keys()])) {
    const part = mergeApplied(
      parts.get(step),
      given.get(step),
      layout.child(step.slice(1)),
      owners,
      path + step,
    );
    if (part !== undefined) merged.set(step, part);
  }
  // The server turns a map that this empties into null, even where `{}` was applied; a schema then refuses that.
  const isEmptied = merged.size === 0 && (applied === null || (parts.size > 0 && isObject(applied)));
  return isEmptied ? null : assemble(merged, live);
}

/** Defaults, which no one owns, go with the map or item that they are in. */
function isAbandoned(live: Json, layout: Layout, owners: Owners, path: string): boolean {
  const paths = [path, ...leavesOf(live, layout, path).keys()];
  return paths.some(owners.byApplier) && !paths.some(owners.byOthers);
}

/** The client's three-way merge: what left the manifest goes, what is in it is set, and the rest of the live value stays. */
export function mergeThreeWay(live: Maybe, original: Maybe, modified: Json, layout: Layout): Json {
  // A patch goes key by key even through a map that apply takes as a whole.
  const divided = { ...layout, atomic: false };
  const [parts, given] = [partsOf(live, divided), partsOf(modified, divided)];
  if (!parts || !given || Array.isArray(live) !== Array.isArray(modified)) return modified;
  const before = partsOf(original, divided);
  for (const step of before?.keys() ?? []) if (!given.has(step)) parts.delete(step);
  for (const [step, part] of given) {
    if (part === null) parts.delete(step);
    else
      parts.set(step, mergeThreeWay(parts.get(step), before?.get(step), part, layout.child(step.slice(1))));
  }
  const merged = assemble(parts, modified);
  if (!layout.retainsKeys || sameJson(merged, live)) return merged;
  return assemble(new Map([...parts].filter(([step]) => given.has(step))), modified);
}

/** A JSON merge patch made from two manifests alone: drift in the live object is neither seen nor corrected. */
export function mergeTwoWay(live: Maybe, original: JsonObject, modified: JsonObject): JsonObject {
  const merged = new Map(Object.entries(isObject(live) ? live : {}));
  for (const key of new Set([...Object.keys(original), ...Object.keys(modified)])) {
    const [before, after] = [field(original, key), field(modified, key)];
    if (sameJson(before, after)) continue;
    if (after === undefined || after === null) merged.delete(key);
    else
      merged.set(
        key,
        isObject(after) ? mergeTwoWay(merged.get(key), isObject(before) ? before : {}, after) : after,
      );
  }
  return Object.fromEntries(merged);
}
