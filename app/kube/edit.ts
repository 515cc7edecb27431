import { at, isObject, type Json, type JsonObject } from "../json/value.ts";

// Objects are shared between clusters and cached by identity, so an edit copies only what it changes.

/** Maps an object's values; `undefined` drops the key. Gives the same object if nothing changes. */
export function mapFields(
  object: JsonObject,
  map: (value: Json, key: string) => Json | undefined,
): JsonObject {
  let copy: JsonObject | undefined;
  for (const key in object) {
    const value = object[key];
    const mapped = value === undefined ? value : map(value, key);
    if (mapped === value) continue;
    copy ??= { ...object };
    if (mapped === undefined) delete copy[key];
    else copy[key] = mapped;
  }
  return copy ?? object;
}

/** Maps a list's items. Gives the same list if nothing changes. */
export function mapItems(list: Json[], map: (item: Json, index: number) => Json): Json[] {
  const mapped = list.map(map);
  return mapped.every((item, index) => item === list[index]) ? list : mapped;
}

/** The object with a field set, or without it for `undefined`. */
export function withField(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (at(object, key) === value) return object;
  const copy = { ...object, [key]: value };
  if (value === undefined) delete copy[key];
  return copy;
}

/** The object at a path, or an empty one. */
export function objectAt(value: Json | undefined, ...path: string[]): JsonObject {
  const found = at(value, ...path);
  return isObject(found) ? found : {};
}

/** As `withField`, one level down: in `metadata`, `spec` or `status`. */
export function withInner(
  object: JsonObject,
  part: string,
  key: string,
  value: Json | undefined,
): JsonObject {
  return withField(object, part, withField(objectAt(object, part), key, value));
}

export function withMetadata(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  return withInner(object, "metadata", key, value);
}
