import { canonicalJson, field as fieldOf, isObject, sameJson, type Json } from "../../input/json.ts";
import type { Field } from "../field.ts";
import { itemsOf, keysOfItem, propertyOf, type Schema, valuesOf } from "../schema.ts";

/** A value in a resource, with its schema and, on an update, the value that stood there before. */
export interface Place {
  value: Json;
  schema: Schema;
  field: Field;
  old?: Json;
}

/** The places just inside one. `mapKeys` says how the server names a map's entries, which varies with the check. */
export function placesIn({ value, schema, field, old }: Place, mapKeys: "dotted" | "bracketed"): Place[] {
  if (Array.isArray(value)) {
    const items = itemsOf(schema);
    const oldItem = oldItemFinder(old, schema);
    return items
      ? value.map((item, index) => ({
          value: item,
          schema: items,
          field: field.next(index),
          old: oldItem(item),
        }))
      : [];
  }
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child = null]) => {
    const property = propertyOf(schema, key);
    const declared = property ?? valuesOf(schema);
    const place = property || mapKeys === "dotted" ? field.next(key) : field.key(key);
    return declared ? [{ value: child, schema: declared, field: place, old: fieldOf(old, key) }] : [];
  });
}

/** Only the items of a map list can be told again after an update. */
function oldItemFinder(old: Json | undefined, schema: Schema): (item: Json) => Json | undefined {
  const keys = schema["x-kubernetes-list-map-keys"];
  if (!keys || !Array.isArray(old)) return () => undefined;
  const byKey = new Map(old.map((item) => [canonicalJson(keysOfItem(item, keys)), item]));
  return (item) => byKey.get(canonicalJson(keysOfItem(item, keys)));
}

/** From 1.30 an update is not refused for a fault in a value that it leaves alone. */
export function isRatcheted({ value, old }: Place, minor: number): boolean {
  return minor >= 30 && sameJson(value, old);
}

/** A place and all that are inside it, outermost first. */
export function allPlaces(place: Place, into: Place[] = []): Place[] {
  into.push(place);
  for (const inner of placesIn(place, "bracketed")) allPlaces(inner, into);
  return into;
}
