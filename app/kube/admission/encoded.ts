import { isObject, type Json } from "../../json/value.ts";
import { QUANTITY } from "../decode/scalars.ts";
import type { Shape } from "../decode/shape.ts";
import { mapFields } from "../edit.ts";
import { canonicalQuantity } from "../quantity.ts";

/** A built-in value as Go writes it for a policy: a quantity is a string, and a struct that is no pointer is always there. */
export function encoded(value: Json, shape: Shape | undefined): Json {
  if (shape?.goName === QUANTITY.goName) return canonicalQuantity(value);
  if (Array.isArray(value)) return value.map((item) => encoded(item, shape?.element));
  if (!shape || !isObject(value)) return value;
  const structs = [...(shape.fields ?? [])].filter(([, field]) => field.fields && !field.keepsZero);
  const whole = { ...Object.fromEntries(structs.map(([key]) => [key, {}])), ...value };
  return mapFields(whole, (inner, key) => encoded(inner, shape.fields?.get(key) ?? shape.element));
}
