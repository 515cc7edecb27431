import { field, isObject, type Json, type JsonObject, textAt } from "../json/value.ts";
import { builtInShape } from "../kube/decode/built-in-shape.ts";
import type { Shape } from "../kube/decode/shape.ts";
import type { KubeObject } from "../kube/types.ts";
import { SCHEMA_MINOR } from "./resources.ts";

/** Undefined where the patch deletes the object. Only built-in kinds have lists that merge. */
export function strategicMerge(object: KubeObject, patch: JsonObject): KubeObject | undefined {
  return mergeMaps(
    object,
    patch,
    builtInShape(textAt(object, "apiVersion"), textAt(object, "kind"), SCHEMA_MINOR),
  );
}

function merge(base: Json | undefined, patch: Json, shape: Shape | undefined, key: string): Json | undefined {
  if (isObject(patch)) return mergeMaps(base, patch, shape);
  if (!Array.isArray(patch)) return patch ?? undefined;
  const held = Array.isArray(base) ? base : [];
  if (shape?.keys?.length) return mergeLists(held, patch, shape.keys, shape.element);
  // The one set that patches merge; the others are sets only to server-side apply.
  return shape && key === "finalizers" ? [...new Set([...patch, ...held])] : patch;
}

function mergeMaps(
  base: Json | undefined,
  patch: JsonObject,
  shape: Shape | undefined,
): JsonObject | undefined {
  if (patch.$patch === "delete") return undefined;
  const merged = new Map(Object.entries(isObject(base) && patch.$patch !== "replace" ? base : {}));
  for (const [key, value = null] of Object.entries(patch)) {
    if (key === "$patch") continue;
    const child = merge(merged.get(key), value, shape?.element ?? shape?.fields?.get(key), key);
    if (child === undefined) merged.delete(key);
    else merged.set(key, child);
  }
  return Object.fromEntries(merged);
}

/** The patch's items come first. A key that only one side gives, such as a port's protocol, does not part them. */
function mergeLists(
  base: Json[],
  patch: Json[],
  keys: string[],
  shape: Shape | undefined,
): Json[] | undefined {
  const directive = patch.find((item) => isObject(item) && item.$patch && Object.keys(item).length === 1);
  const items = patch.filter((item) => item !== directive);
  if (field(directive, "$patch") === "delete") return undefined;
  if (field(directive, "$patch") === "replace") return items;
  const rest = new Set(base);
  const merged = items.map((item) => {
    const twin = [...rest].find((other) => {
      const shared = keys.filter((key) => field(item, key) !== undefined && field(other, key) !== undefined);
      return shared.length > 0 && shared.every((key) => field(item, key) === field(other, key));
    });
    if (twin !== undefined) rest.delete(twin);
    return merge(twin, item, shape, "");
  });
  return [...merged.filter((item) => item !== undefined), ...rest];
}
