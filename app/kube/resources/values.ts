import { isObject, type Json, type JsonObject, sameJson } from "../../json/value.ts";
import { Field } from "../field.ts";
import { hasOnlyType, type Schema, typeOf } from "../schema.ts";
import type { FieldProblem } from "../types.ts";
import { hasFormat } from "./formats.ts";
import { matchesPattern } from "./patterns.ts";
import { isRatcheted, type Place, placesIn } from "./places.ts";

/** Checks a value against the OpenAPI keywords of its schema. Only inside `withPatterns`. */
export function validateValue(place: Place, minor: number, problems: FieldProblem[] = []): FieldProblem[] {
  const { value, schema } = place;
  const add = (found: FieldProblem[]): void => found.forEach((problem) => problems.push(problem));
  if (isRatcheted(place, minor)) return problems;
  if (value !== null || !schema.nullable) add(checkType(place));
  if (value !== null) add(checkJunctors(place, minor));
  if (typeof value === "string") add(checkString(value, place, minor));
  if (typeof value === "number") add(checkNumber(value, place));
  for (const inner of placesIn(place, "dotted", mayBeInvalid)) validateValue(inner, minor, problems);
  if (Array.isArray(value)) add(checkCount(value.length, schema.minItems, schema.maxItems, "items", place));
  add(checkEnum(place));
  if (isObject(value)) add(checkObject(value, place));
  return problems;
}

/** Most values are strings of which the schema asks no more than that. */
function mayBeInvalid(value: Json, schema: Schema): boolean {
  return typeof value !== "string" || schema.type !== "string" || !hasOnlyType(schema);
}

function inBody({ field }: Place, value: Json, words: string): FieldProblem {
  return field.invalid(value, `${field.name} in body ${words}`);
}

function checkType(place: Place): FieldProblem[] {
  const { schema, value } = place;
  const found = typeOf(value);
  const wanted = schema["x-kubernetes-int-or-string"] ? ["integer", "string"] : [schema.type || found];
  if (wanted.includes(found) || (found === "integer" && wanted.includes("number"))) return [];
  return [inBody(place, found, `must be of type ${wanted.join(",")}: "${found}"`)];
}

function checkEnum({ schema, value, field }: Place): FieldProblem[] {
  return !schema.enum || schema.enum.some((each) => sameJson(each, value))
    ? []
    : [field.unsupported(value, schema.enum)];
}

function checkString(text: string, place: Place, minor: number): FieldProblem[] {
  const { minLength = 0, maxLength = Infinity, pattern, format } = place.schema;
  const problems: FieldProblem[] = [];
  const { length } = minLength > 0 || maxLength < text.length ? Array.from(text) : text;
  if (length > maxLength) problems.push(tooLong(place.field, maxLength, minor));
  else if (length < minLength)
    problems.push(inBody(place, text, `should be at least ${minLength} chars long`));
  else if (pattern && matchesPattern(pattern, text) === false)
    problems.push(inBody(place, text, `should match '${pattern}'`));
  if (format && !hasFormat(text, format))
    problems.push(inBody(place, text, `must be of type ${format}: ${JSON.stringify(text)}`));
  return problems;
}

function tooLong(field: Field, limit: number, minor: number): FieldProblem {
  return minor >= 32
    ? field.tooLong(limit, minor)
    : field.problem("Too long", `may not be longer than ${limit}`);
}

function checkNumber(number: number, place: Place): FieldProblem[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = place.schema;
  const complaints: string[] = [];
  if (multipleOf && !isNearlyWhole(number / multipleOf))
    complaints.push(`should be a multiple of ${multipleOf}`);
  if (minimum !== undefined && (exclusiveMinimum ? number <= minimum : number < minimum))
    complaints.push(`should be greater than ${exclusiveMinimum ? "" : "or equal to "}${minimum}`);
  if (maximum !== undefined && (exclusiveMaximum ? number >= maximum : number > maximum))
    complaints.push(`should be less than ${exclusiveMaximum ? "" : "or equal to "}${maximum}`);
  return complaints.map((words) => inBody(place, number, words));
}

function isNearlyWhole(number: number): boolean {
  return Math.abs(number - Math.round(number)) <= 1e-9 * Math.abs(number);
}

function checkCount(count: number, least = 0, most = Infinity, unit: string, place: Place): FieldProblem[] {
  if (count < least) return [inBody(place, count, `should have at least ${least} ${unit}`)];
  return count > most ? [place.field.tooMany(count, most)] : [];
}

function checkObject(object: JsonObject, place: Place): FieldProblem[] {
  const { schema, field } = place;
  const keys = Object.keys(object);
  const problems = checkCount(keys.length, schema.minProperties, schema.maxProperties, "properties", place);
  if (schema.additionalProperties === false)
    for (const key of keys)
      problems.push(field.invalid(key, `${field.next(key).name} in body is a forbidden property`));
  for (const key of schema.required ?? [])
    if (!Object.hasOwn(object, key)) problems.push(field.next(key).required());
  return problems;
}

function checkJunctors(place: Place, minor: number): FieldProblem[] {
  const { allOf, anyOf, oneOf, not } = place.schema;
  if (!(allOf ?? anyOf ?? oneOf ?? not)) return [];
  const against = (schema: Schema): FieldProblem[] =>
    validateValue({ ...place, schema, old: undefined }, minor);
  const complaint = (words: string): FieldProblem => ({
    path: place.field.path,
    message: Field.root.invalid("", `"${place.field.name}" ${words}`).message,
  });
  const problems: FieldProblem[] = [];

  const any = anyOf?.map(against);
  if (any && passes(any) === 0)
    problems.push(complaint("must validate at least one schema (anyOf)"), ...closest(any));
  const one = oneOf?.map(against);
  if (one && passes(one) !== 1) {
    const found = passes(one) === 0 ? "none valid" : `${passes(one)} valid alternatives`;
    problems.push(
      complaint(`must validate one and only one schema (oneOf). Found ${found}`),
      ...closest(one),
    );
  }
  const all = allOf?.map(against);
  if (all && passes(all) < all.length)
    problems.push(
      ...all.flat(),
      complaint(`must validate all the schemas (allOf)${passes(all) ? "" : ". None validated"}`),
    );
  if (not && against(not).length === 0) problems.push(complaint("must not validate the schema (not)"));
  return problems;
}

function passes(outcomes: FieldProblem[][]): number {
  return outcomes.filter((problems) => problems.length === 0).length;
}

function closest(outcomes: FieldProblem[][]): FieldProblem[] {
  return outcomes.toSorted((a, b) => a.length - b.length)[0] ?? [];
}
