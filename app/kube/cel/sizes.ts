// How large the server reckons a schema's values can be. Without a limit, that is as large as a request.
import { itemsOf, propertyOf, type Schema, valuesOf } from "../schema.ts";

const REQUEST_BYTES = 3 * 1024 * 1024;
const BYTES_PER_CHARACTER = 4;
const FORMAT_BYTES = new Map([
  ["date", { least: 12, most: 12 }],
  ["date-time", { least: 21, most: 32 }],
  ["duration", { least: 3, most: 32 }],
]);

/** The most items, entries or bytes. Anything else has none. */
export function largestSize(schema: Schema): number {
  const [items, values] = [itemsOf(schema), valuesOf(schema)];
  const room = REQUEST_BYTES - 2;
  if (items) return schema.maxItems ?? Math.floor(room / (leastBytes(items) + 1));
  if (values) return schema.maxProperties ?? Math.floor(room / (leastBytes(values) + 6));
  if (schema.type !== "string" && !schema["x-kubernetes-int-or-string"]) return 0;
  const fixed = FORMAT_BYTES.get(schema.format ?? "");
  if (fixed) return fixed.most;
  if (schema.maxLength !== undefined)
    return schema.maxLength * (schema.format === "byte" ? 1 : BYTES_PER_CHARACTER);
  return schema.enum && schema.type
    ? schema.enum.reduce<number>((most, each) => Math.max(most, String(each).length), 0)
    : room;
}

/** How many values of a schema one resource can hold, inside these lists and maps. */
export function mostValues(schema: Schema, within: Schema[]): number {
  const count = within.reduce(
    (product, { maxItems, maxProperties }) => product * (maxItems ?? maxProperties ?? NaN),
    1,
  );
  return Number.isNaN(count) ? Math.floor(REQUEST_BYTES / (leastBytes(schema) + 1)) : count;
}

/** As JSON. */
function leastBytes(schema: Schema): number {
  if (schema.type === "boolean") return 4;
  if (schema.type === "string") return FORMAT_BYTES.get(schema.format ?? "")?.least ?? 2;
  if (schema.type !== "object" && schema.type !== "array") return 1;
  return [...new Set(schema.required)].reduce((bytes, name) => {
    const property = propertyOf(schema, name);
    const counts =
      property && property.default === undefined && (property.type || property["x-kubernetes-int-or-string"]);
    return counts ? bytes + name.length + 4 + leastBytes(property) : bytes;
  }, 2);
}
