import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Shape } from "../decode/shape.ts";
import { mapFields, mapItems } from "../edit.ts";
import { isGatedOff } from "./feature-gates.ts";
import { DEFAULTS } from "./groups.ts";

/** A decoded struct with the server's defaults, at every depth, and without what its feature gates turn off. */
export function withDefaults(struct: JsonObject, shape: Shape, minor: number): JsonObject {
  const name = shape.goName.slice(shape.goName.indexOf(".") + 1);
  const defaults = DEFAULTS.get(name);
  const filled = typeof defaults === "function" ? defaults(struct, minor) : withAbsent(struct, defaults);
  return mapFields(filled, (value, key) =>
    isGatedOff(name, key, minor) ? undefined : within(value, shape.fields?.get(key), minor),
  );
}

function withAbsent(struct: JsonObject, defaults: JsonObject | undefined): JsonObject {
  for (const key in defaults) if (struct[key] === undefined) return { ...defaults, ...struct };
  return struct;
}

function within(value: Json, shape: Shape | undefined, minor: number): Json {
  if (Array.isArray(value)) return mapItems(value, (item) => within(item, shape?.element, minor));
  return isObject(value) && shape?.fields ? withDefaults(value, shape, minor) : value;
}
