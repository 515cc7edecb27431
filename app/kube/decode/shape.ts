import type { Json, JsonObject } from "../../json/value.ts";

/** A Go type of the server, as far as reading JSON into it goes. */
export interface Shape {
  type: "string" | "boolean" | "integer" | "number" | "array" | "object" | "scalar" | "any";
  /** As Go's errors name it. */
  goName: string;
  /** As the published OpenAPI document names a struct. */
  model?: string;
  /** Whether Go reads a value into it, where the JSON type does not settle that. */
  takes?: (value: Json) => boolean;
  /** What its own unmarshaller has against a value. */
  complaint?: (value: Json) => string | undefined;
  /** The fields that tell a list's items apart; none, for a set. */
  keys?: string[];
  /** A map or struct that is owned and replaced as a whole. */
  atomic?: boolean;
  /** Of a list's items or a map's values. */
  element?: Shape;
  fields?: Map<string, Shape>;
  /** Fields that the published OpenAPI document calls required. */
  required?: string[];
  /** The values that the published OpenAPI document allows it, or each of its items. */
  enumeration?: string[];
  /** A pointer, or a field without `omitempty`: false, 0 and "" survive. */
  keepsZero?: boolean;
  /** Other forms that its own unmarshaller takes. Neither OpenAPI nor strict decoding sees inside such a type. */
  alternatives?: Shape[];
  /** What objects have been read as, without an error. Generated CRDs repeat their blocks, and the YAML reader shares them. */
  known?: WeakMap<JsonObject, JsonObject>;
}

export const STRING: Shape = { type: "string", goName: "string" };
export const BOOLEAN: Shape = { type: "boolean", goName: "bool" };
export const INT32: Shape = { type: "integer", goName: "int32", takes: isInt32 };
export const INT64: Shape = { type: "integer", goName: "int64" };
export const FLOAT: Shape = { type: "number", goName: "float64" };
export const ANY: Shape = { type: "any", goName: "v1.JSON", keepsZero: true };

export function kept(shape: Shape): Shape {
  return { ...shape, keepsZero: true };
}

export function listOf(element: Shape, keys?: string[]): Shape {
  return { type: "array", goName: `[]${element.goName}`, element, keys };
}

export function mapOf(element: Shape): Shape {
  return { type: "object", goName: `map[string]${element.goName}`, element };
}

export function struct(goName: string, fields: Record<string, Shape>, required: string[] = []): Shape {
  return { type: "object", goName, fields: new Map(Object.entries(fields)), required, keepsZero: true };
}

export const OWNER_REFERENCE = struct("v1.OwnerReference", {
  apiVersion: STRING,
  kind: STRING,
  name: STRING,
  uid: STRING,
  controller: kept(BOOLEAN),
  blockOwnerDeletion: kept(BOOLEAN),
});

export function isInt32(value: Json): boolean {
  return typeof value === "number" && value === (value | 0);
}
