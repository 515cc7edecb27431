import type { JsonObject } from "../../input/json.ts";

/** A Go type of the server, as far as reading JSON into it goes. */
export interface Shape {
  type: "string" | "boolean" | "integer" | "number" | "array" | "object" | "any";
  /** As Go's errors name it. */
  goName: string;
  /** Of a list's items or a map's values. */
  element?: Shape;
  fields?: Map<string, Shape>;
  /** Fields that the published OpenAPI document calls required. */
  required?: string[];
  /** A pointer, or a field without `omitempty`: false, 0 and "" survive. */
  keepsZero?: boolean;
  /** Other forms that its own unmarshaller takes. Neither OpenAPI nor strict decoding sees inside such a type. */
  alternatives?: Shape[];
  /** What objects have been read as, without a misfit. Generated CRDs repeat their blocks, and the YAML reader shares them. */
  known?: WeakMap<JsonObject, JsonObject>;
}

export const STRING: Shape = { type: "string", goName: "string" };
/** Base64 in JSON. */
export const BYTES: Shape = { type: "string", goName: "[]uint8" };
export const BOOLEAN: Shape = { type: "boolean", goName: "bool" };
export const INT32: Shape = { type: "integer", goName: "int32" };
export const INT64: Shape = { type: "integer", goName: "int64" };
export const FLOAT: Shape = { type: "number", goName: "float64" };
export const ANY: Shape = { type: "any", goName: "v1.JSON", keepsZero: true };

export function kept(shape: Shape): Shape {
  return { ...shape, keepsZero: true };
}

export function listOf(element: Shape): Shape {
  return { type: "array", goName: `[]${element.goName}`, element };
}

export function mapOf(element: Shape): Shape {
  return { type: "object", goName: `map[string]${element.goName}`, element };
}

export function struct(goName: string, fields: Record<string, Shape>, required: string[] = []): Shape {
  return { type: "object", goName, fields: new Map(Object.entries(fields)), required, keepsZero: true };
}

export const OBJECT_META = struct("v1.ObjectMeta", {
  name: STRING,
  generateName: STRING,
  namespace: STRING,
  selfLink: STRING,
  uid: STRING,
  resourceVersion: STRING,
  generation: INT64,
  creationTimestamp: ANY,
  deletionTimestamp: ANY,
  deletionGracePeriodSeconds: INT64,
  labels: mapOf(STRING),
  annotations: mapOf(STRING),
  ownerReferences: listOf(ANY),
  finalizers: listOf(STRING),
  managedFields: listOf(ANY),
});
