import { isObject, type Json, type JsonObject } from "../json/value.ts";

export type CelRule = {
  rule?: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
};

/** An `openAPIV3Schema` that has been decoded, so that each keyword has its type and none is null or empty. */
export type Schema = {
  id?: string;
  $schema?: string;
  $ref?: string;
  type?: string;
  format?: string;
  title?: string;
  description?: string;
  default?: Json;
  nullable?: boolean;
  enum?: Json[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: Schema | Schema[];
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  patternProperties?: Json;
  dependencies?: Json;
  additionalItems?: Json;
  definitions?: Json;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: string;
  "x-kubernetes-validations"?: CelRule[];
};

export function propertyOf({ properties }: Schema, key: string): Schema | undefined {
  return properties && Object.hasOwn(properties, key) ? properties[key] : undefined;
}

export function itemsOf({ items }: Schema): Schema | undefined {
  return Array.isArray(items) ? undefined : items;
}

/** The schema of a map's values. */
export function valuesOf({ additionalProperties }: Schema): Schema | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

export function childOf(schema: Schema, key: string): Schema | undefined {
  return propertyOf(schema, key) ?? valuesOf(schema);
}

/** Whether it asks nothing of a value but its type. */
export function hasOnlyType(schema: Schema): boolean {
  for (const keyword in schema)
    if (keyword !== "type" && keyword !== "description" && keyword !== "default") return false;
  return true;
}

/** The fields that every resource has, whatever its schema says. */
export function isTypeOrMetadata(key: string): boolean {
  return key === "apiVersion" || key === "kind" || key === "metadata";
}

/** The fields that identify an item of a list whose type is `map`. */
export function keysOfItem(item: Json, keys: string[]): JsonObject {
  const present = isObject(item) ? keys.filter((key) => Object.hasOwn(item, key)) : [];
  return Object.fromEntries(present.map((key) => [key, (item as JsonObject)[key]]));
}

/** A value's type, in the words of JSON Schema. */
export function typeOf(value: Json | undefined): string {
  if (value === null || value === undefined) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}
