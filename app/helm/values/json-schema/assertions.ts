// The keywords that judge a value by itself, with no schema below them. Each gives its complaints in Helm's words.
import { quote } from "../../../gotemplate/strconv.ts";
import {
  canonicalJson,
  isObject,
  sameJson,
  textsAt,
  type Json,
  type JsonObject,
} from "../../../json/value.ts";
import { firstMatch } from "../../../sprig/regex-engine.ts";
import { TYPES } from "./document.ts";
import { isInFormat } from "./formats.ts";

export const quoted = (text: string): string => quote(text, false, "'");
export const quotedList = (names: string[]): string => names.map(quoted).join(", ");

const isScalar = (value: Json): boolean => value === null || typeof value !== "object";
const shown = (value: Json): string => (typeof value === "string" ? quoted(value) : String(value ?? "<nil>"));
const grouped = (value: number): string => value.toLocaleString("en-US", { maximumFractionDigits: 20 });

function typeOf(value: Json): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** A value that fails one of these is looked at no further. */
export function basicComplaint(schema: JsonObject, value: Json, draft: number): string | undefined {
  const { type, const: only, enum: allowed, format } = schema;
  const types = [type].flat();
  if (
    type !== undefined &&
    !types.includes(typeOf(value)) &&
    !(Number.isInteger(value) && types.includes("integer"))
  )
    return `got ${typeOf(value)}, want ${TYPES.filter((name) => types.includes(name)).join(" or ")}`;
  if (only !== undefined && draft > 4 && !sameJson(only, value))
    return isScalar(only) ? `value must be ${shown(only)}` : "'const' failed";
  if (Array.isArray(allowed) && !allowed.some((item) => sameJson(item, value))) {
    const choices = `${allowed.length === 1 ? "" : "one of "}${allowed.map(shown).join(", ")}`;
    return allowed.every(isScalar) ? `value must be ${choices}` : "'enum' failed";
  }
  // From draft 2019 on, a format is only a remark.
  if (typeof format === "string" && typeof value === "string" && draft < 2019 && !isInFormat(format, value))
    return `${quoted(value)} is not valid ${format}`;
  return undefined;
}

function breach(
  keyword: string,
  schema: JsonObject,
  got: number,
  holds: (limit: number) => boolean,
): string[] {
  const limit = schema[keyword];
  return typeof limit === "number" && !holds(limit)
    ? [`${keyword}: got ${grouped(got)}, want ${grouped(limit)}`]
    : [];
}

function sizeComplaints(noun: string, schema: JsonObject, size: number): string[] {
  return [
    ...breach(`min${noun}`, schema, size, (limit) => size >= limit),
    ...breach(`max${noun}`, schema, size, (limit) => size <= limit),
  ];
}

function numberComplaints(given: JsonObject, value: number): string[] {
  // Draft 4 marks a limit as exclusive with `true`.
  const schema = {
    ...given,
    ...(given.exclusiveMinimum === true && { exclusiveMinimum: given.minimum, minimum: undefined }),
    ...(given.exclusiveMaximum === true && { exclusiveMaximum: given.maximum, maximum: undefined }),
  };
  return [
    ...breach("minimum", schema, value, (limit) => value >= limit),
    ...breach("maximum", schema, value, (limit) => value <= limit),
    ...breach("exclusiveMinimum", schema, value, (limit) => value > limit),
    ...breach("exclusiveMaximum", schema, value, (limit) => value < limit),
    ...breach("multipleOf", schema, value, (factor) =>
      Number.isInteger(Number((value / factor).toPrecision(15))),
    ),
  ];
}

function stringComplaints(schema: JsonObject, value: string): string[] {
  const { pattern } = schema;
  const mismatch = typeof pattern === "string" && !firstMatch(pattern, value);
  return [
    ...sizeComplaints("Length", schema, Array.from(value).length),
    ...(mismatch ? [`${quoted(value)} does not match pattern ${quoted(pattern)}`] : []),
  ];
}

function duplicateComplaints(items: Json[]): string[] {
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const key = canonicalJson(item);
    if (seen.has(key)) return [`items at ${seen.get(key)} and ${index} are equal`];
    seen.set(key, index);
  }
  return [];
}

function objectComplaints(schema: JsonObject, value: JsonObject, draft: number): string[] {
  const absent = (names: string[]): string[] => names.filter((name) => !Object.hasOwn(value, name));
  const complaints = sizeComplaints("Properties", schema, Object.keys(value).length);
  const missing = absent(textsAt(schema, "required"));
  if (missing.length > 0)
    complaints.push(`missing ${missing.length > 1 ? "properties" : "property"} ${quotedList(missing)}`);
  for (const needs of [schema.dependencies, draft >= 2019 ? schema.dependentRequired : undefined].filter(
    isObject,
  )) {
    for (const name of Object.keys(value)) {
      const lacking = absent(textsAt(needs, name));
      if (lacking.length > 0)
        complaints.push(`properties ${quotedList(lacking)} required, if ${quoted(name)} exists`);
    }
  }
  return complaints;
}

export function complaintsByType(schema: JsonObject, value: Json, draft: number): string[] {
  if (typeof value === "number") return numberComplaints(schema, value);
  if (typeof value === "string") return stringComplaints(schema, value);
  if (!Array.isArray(value)) return isObject(value) ? objectComplaints(schema, value, draft) : [];
  return [
    ...sizeComplaints("Items", schema, value.length),
    ...(schema.uniqueItems ? duplicateComplaints(value) : []),
  ];
}
