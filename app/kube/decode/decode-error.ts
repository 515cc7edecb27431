import { isObject, type Json } from "../../json/value.ts";
import type { Field } from "../field.ts";
import { typeOf } from "../schema.ts";
import type { FieldProblem } from "../types.ts";

/** A place where an object does not have the shape of its type. Three readers meet these, each with its own words. */
export interface DecodeError {
  fault: "unknown" | "missing" | "type" | "null" | "list-key";
  field: Field;
  /** The field's name with keys in place of indexes, as server-side apply has it. */
  keyedName?: string;
  value: Json;
  /** The JSON Schema type that was expected; for a `list-key` fault, the complaint. */
  expected: string;
  /** The type that holds the field. */
  owner: string;
  /** Inside a type that only Go's decoder looks into. */
  hidden?: boolean;
  go?: { type: string; path: string; isStruct: boolean; complaint?: string; model?: string };
}

/** The warning for a field that is dropped. */
export function unknownField(field: Field): FieldProblem {
  return { path: field.path, message: `unknown field ${JSON.stringify(field.name)}` };
}

/** Why an item has no place in a list with these keys, or in a set. */
export function whyKeyless(item: Json, keys: string[]): string | undefined {
  if (keys.length > 0) {
    if (item === null) return "associative list with keys may not have a null element";
    return isObject(item) ? undefined : "associative list with keys may not have non-map elements";
  }
  if (item === null) return "associative list without keys has an element that's an explicit null";
  if (typeof item !== "object") return undefined;
  return Array.isArray(item)
    ? "not supported: associative list with lists as elements"
    : "associative list without keys has an element that's a map type";
}

/** As Go's JSON decoder reports a wrong type. */
export function decoderProblem(error: DecodeError): FieldProblem {
  const { field, value, owner, go } = error;
  if (go?.complaint) return { path: field.path, message: go.complaint };
  const found =
    typeof value === "number" && go?.type.startsWith("int") ? `number ${value}` : goJsonType(value);
  const holder = owner.replace(/^v\d\w*\./, "");
  const target = go?.path && holder ? `struct field ${holder}.${go.path}` : "value";
  return {
    path: field.path,
    message: `json: cannot unmarshal ${found} into Go ${target} of type ${go?.type}`,
  };
}

/** As the conversion after an apply reports it. That goes by reflection, and lets a large integer wrap around. */
export function conversionProblem(error: DecodeError): FieldProblem | undefined {
  const {
    field: { path },
    value,
    expected,
    go,
  } = error;
  if (expected === "integer")
    return Number.isInteger(value) ? undefined : { path, message: `cannot convert float64 to ${go?.type}` };
  const { message } = decoderProblem({ ...error, owner: "" });
  return { path, message: expected === "string" ? `error decoding from json: ${message}` : message };
}

function goJsonType(value: Json): string {
  if (typeof value === "boolean") return "bool";
  return typeof value === "number" ? "number" : typeOf(value);
}

const APPLY_EXPECTS: Record<string, string> = {
  integer: "numeric (int or float)",
  number: "numeric (int or float)",
  array: "list",
  object: "map",
};

/** Whether server-side apply objects to it. That has one numeric type, and knows nothing of formats or required fields. */
export function stopsApply({ fault, hidden, expected, value }: DecodeError): boolean {
  if (hidden || fault === "missing" || fault === "null") return false;
  if (fault !== "type") return true;
  if (expected === "scalar") return false;
  return expected === "integer"
    ? typeof value !== "number"
    : expected !== "string" || typeof value !== "string";
}

/** As server-side apply reports it, while it makes a typed patch. */
export function applyProblem({
  fault,
  field,
  keyedName = field.name,
  value,
  expected,
}: DecodeError): FieldProblem {
  const say = (words: string): FieldProblem => ({ path: field.path, message: `.${keyedName}: ${words}` });
  if (fault === "unknown") return say("field not declared in schema");
  if (fault === "list-key") return say(expected);
  const wanted = APPLY_EXPECTS[expected] ?? expected;
  if (wanted.startsWith("numeric")) return say(`expected ${wanted}, got ${goType(value)}`);
  if (expected === "string")
    return say(`expected string, got &value.valueUnstructured{Value:${goSyntax(value)}}`);
  return say(`expected ${wanted}, got &{${goText(value)}}`);
}

function goType(value: Json): string {
  if (typeof value === "object") return Array.isArray(value) ? "[]interface {}" : "map[string]interface {}";
  return typeof value === "boolean" ? "bool" : "string";
}

/** Go's `%#v`. */
function goSyntax(value: Json | undefined): string {
  if (value === null || value === undefined) return "interface {}(nil)";
  if (Array.isArray(value)) return `${goType(value)}{${value.map(goSyntax).join(", ")}}`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `${goType(value)}{${keys.map((key) => `${JSON.stringify(key)}:${goSyntax(value[key])}`).join(", ")}}`;
}

/** Go's `%v`. */
function goText(value: Json | undefined): string {
  if (value === null || value === undefined) return "<nil>";
  if (Array.isArray(value)) return `[${value.map(goText).join(" ")}]`;
  if (!isObject(value)) return String(value);
  const keys = Object.keys(value).sort();
  return `map[${keys.map((key) => `${key}:${goText(value[key])}`).join(" ")}]`;
}

/** As the client's OpenAPI validation reports it; nothing for what that lets through. */
export function clientProblem(error: DecodeError, kind: string, model: string): FieldProblem | undefined {
  const { fault, field, value, hidden } = error;
  const expected = error.expected === "scalar" ? "string" : error.expected;
  const place = (steps: (string | number)[]): string =>
    kind + steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  const say = (steps: (string | number)[], words: string): FieldProblem => ({
    path: field.path,
    message: `ValidationError(${place(steps)}): ${words}`,
  });
  const [parent, key] = [field.path.slice(0, -1), JSON.stringify(field.path.at(-1))];
  if (hidden || fault === "list-key") return undefined;
  if (fault === "unknown")
    return value === null ? undefined : say(parent, `unknown field ${key} in ${model}`);
  if (fault === "null") {
    const message = `unknown object type "nil" in ${place(field.path)}`;
    return typeof field.path.at(-1) === "number" ? say(parent, message) : { path: field.path, message };
  }
  if (fault === "missing") return say(parent, `missing required field ${key} in ${model}`);
  // Any scalar passes for a string, and any number for an integer.
  if (expected === "string" ? typeof value !== "object" : expected === "integer" && typeof value === "number")
    return undefined;
  const [got, wanted] = [typeOf(value), expected].map((type) => (type === "object" ? "map" : type));
  return say(field.path, `invalid type for ${model}: got "${got}", expected "${wanted}"`);
}
