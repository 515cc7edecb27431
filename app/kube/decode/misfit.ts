import { isObject, type Json, textAt } from "../../input/json.ts";
import type { Field } from "../field.ts";
import { typeOf } from "../schema.ts";
import type { FieldProblem } from "../types.ts";

/** A place where an object does not have the shape of its type. Three readers meet these, each with its own words. */
export interface Misfit {
  fault: "unknown" | "missing" | "type" | "list-key";
  field: Field;
  value: Json;
  /** The JSON Schema type that was expected; for a `list-key` fault, the complaint. */
  expected: string;
  /** The type that holds the field. */
  owner: string;
  /** Inside a type that only Go's decoder looks into. */
  hidden?: boolean;
  go?: { type: string; path: string };
}

/** The warning for a field that is dropped. */
export function unknownField(field: Field): FieldProblem {
  return { path: field.path, message: `unknown field ${JSON.stringify(field.name)}` };
}

/** The offset at which text stops being base64. */
export function base64Fault(text: string): number | undefined {
  const stray = text.search(/[^A-Za-z\d+/=\r\n]/);
  if (stray >= 0) return stray;
  const { length } = text.replace(/[\r\n]/g, "");
  return length % 4 === 0 ? undefined : length - (length % 4);
}

/** Text in a field of bytes is of the right type for all but Go's decoder. */
function isBadBase64({ fault, value, expected }: Misfit): boolean {
  return fault === "type" && expected === "string" && typeof value === "string";
}

/** As Go's JSON decoder reports a wrong type. */
export function decoderProblem(misfit: Misfit): FieldProblem {
  const { field, value, owner, expected, go } = misfit;
  if (isBadBase64(misfit))
    return { path: field.path, message: `illegal base64 data at input byte ${base64Fault(textAt(value))}` };
  const found = typeof value === "number" && expected === "integer" ? `number ${value}` : goJsonType(value);
  const holder = owner.replace(/^v1\w*\./, "");
  const target = go?.path && holder ? `struct field ${holder}.${go.path}` : "value";
  return {
    path: field.path,
    message: `json: cannot unmarshal ${found} into Go ${target} of type ${go?.type}`,
  };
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

/** Whether server-side apply, which knows one numeric type and nothing of required fields, objects to it. */
export function stopsApply(misfit: Misfit): boolean {
  const { fault, hidden, expected, value } = misfit;
  const isFraction = fault === "type" && expected === "integer" && typeof value === "number";
  return !hidden && fault !== "missing" && !isFraction && !isBadBase64(misfit);
}

/** As server-side apply reports it, while it makes a typed patch. */
export function applyProblem({ fault, field, value, expected }: Misfit): FieldProblem {
  const say = (words: string): FieldProblem => ({ path: field.path, message: `.${field.name}: ${words}` });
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
export function clientProblem(misfit: Misfit, kind: string, model: string): FieldProblem | undefined {
  const { fault, field, value, expected, hidden } = misfit;
  const say = (steps: (string | number)[], words: string): FieldProblem => {
    const place = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
    return { path: field.path, message: `ValidationError(${kind}${place}): ${words}` };
  };
  const [parent, key] = [field.path.slice(0, -1), JSON.stringify(field.path.at(-1))];
  if (hidden || fault === "list-key") return undefined;
  if (fault === "unknown") return say(parent, `unknown field ${key} in ${model}`);
  if (fault === "missing") return say(parent, `missing required field ${key} in ${model}`);
  // Any scalar passes for a string, and any number for an integer.
  if (expected === "string" ? typeof value !== "object" : expected === "integer" && typeof value === "number")
    return undefined;
  const [got, wanted] = [typeOf(value), expected].map((type) => (type === "object" ? "map" : type));
  return say(field.path, `invalid type for ${model}: got "${got}", expected "${wanted}"`);
}
