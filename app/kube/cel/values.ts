import { canonicalJson, isObject, type Json } from "../../json/value.ts";
import { bytesOfBinary } from "../../text/encoding.ts";
import { itemsOf, propertyOf, type Schema, valuesOf } from "../schema.ts";
import { evaluate } from "./environment.ts";
import { celNamesOf } from "./tokens.ts";

/**
 * A JSON value as a rule sees it, typed by its schema. With `sorted`, sets and map lists are put in
 * one order, since Kubernetes compares them with their old selves regardless of it.
 */
export function toCel(value: Json | undefined, schema: Schema, sorted = false): unknown {
  if (typeof value === "number")
    return schema.type !== "number" && Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value === "string") return fromText(value, schema.format);
  if (Array.isArray(value)) {
    const isUnordered = sorted && (schema["x-kubernetes-list-type"] ?? "atomic") !== "atomic";
    const items = isUnordered
      ? value.toSorted((a, b) => (canonicalJson(a) < canonicalJson(b) ? -1 : 1))
      : value;
    return items.map((item) => toCel(item, itemsOf(schema) ?? {}, sorted));
  }
  if (!isObject(value)) return value ?? null;
  return new Map(
    Object.entries(value).flatMap(([key, child]): [string, unknown][] => {
      const property = propertyOf(schema, key);
      if (!property) return [[key, toCel(child, valuesOf(schema) ?? {}, sorted)]];
      // To a rule, a null field is an absent one.
      if (child === null) return [];
      const converted = toCel(child, property, sorted);
      return celNamesOf(key).map((name) => [name, converted]);
    }),
  );
}

function fromText(text: string, format: string | undefined): unknown {
  if (format === "date" || format === "date-time") return new Date(text);
  if (format === "duration") return evaluate("duration(text)", { text });
  return format === "byte" ? bytesOfBinary(atob(text)) : text;
}
