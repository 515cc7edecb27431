import { canonicalJson, field as fieldOf, isObject, sameJson, type Json } from "../../json/value.ts";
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
export function placesIn(
  { value, schema, field, old }: Place,
  mapKeys: "dotted" | "bracketed",
  matters: (value: Json, schema: Schema) => boolean,
): Place[] {
  const places: Place[] = [];
  if (Array.isArray(value)) {
    const items = itemsOf(schema);
    const oldItem = oldItemFinder(old, schema);
    value.forEach((item, index) => {
      if (items && matters(item, items))
        places.push({ value: item, schema: items, field: field.next(index), old: oldItem(item) });
    });
  } else if (isObject(value))
    for (const key in value) {
      const child = value[key] ?? null;
      const property = propertyOf(schema, key);
      const declared = property ?? valuesOf(schema);
      if (!declared || !matters(child, declared)) continue;
      const place = property || mapKeys === "dotted" ? field.next(key) : field.key(key);
      places.push({ value: child, schema: declared, field: place, old: fieldOf(old, key) });
    }
  return places;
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

/** A place and all the lists and objects that are inside it, outermost first. */
export function allCollections(place: Place, into: Place[] = []): Place[] {
  into.push(place);
  for (const inner of placesIn(place, "bracketed", isCollection)) allCollections(inner, into);
  return into;
}

export function isCollection(value: Json): boolean {
  return typeof value === "object" && value !== null;
}
