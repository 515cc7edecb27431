import { followFieldPath } from "../cel/field-path.ts";
import type { Field } from "../field.ts";
import { type CelRule, itemsOf, propertyOf, type Schema } from "../schema.ts";
import type { FieldProblem } from "../types.ts";

const TYPES = ["array", "boolean", "integer", "number", "object", "string"];
const LIST_TYPES = ["atomic", "set", "map"];
const MAP_TYPES = ["atomic", "granular"];
const UNSUPPORTED = [
  "id",
  "additionalItems",
  "patternProperties",
  "definitions",
  "dependencies",
  "$ref",
] as const;

/** Whether the schema has a keyword, or a form of one, that a structural schema has no room for. */
export function unsupportedKeyword(schema: Schema): boolean {
  return (
    UNSUPPORTED.some((keyword) => schema[keyword] !== undefined) ||
    schema.$schema !== undefined ||
    Array.isArray(schema.items) ||
    schema["x-kubernetes-preserve-unknown-fields"] === false
  );
}

/** Checks one schema, without those inside it, for what JSON Schema allows and Kubernetes does not. */
export function checkKeywords(schema: Schema, field: Field, minor: number, out: FieldProblem[]): void {
  const { type } = schema;
  if (type !== undefined && !TYPES.includes(type)) out.push(field.next("type").unsupported(type, TYPES));
  if (type === "null")
    out.push(field.next("type").forbidden("type cannot be set to null, use nullable as an alternative"));
  // Most schemas hold a type and a description and no more, so it is quickest to go by what is there.
  for (const keyword in schema) {
    const check = CHECKS.get(keyword);
    if (check) out.push(...check(schema, field, minor));
  }
}

type Check = (schema: Schema, field: Field, minor: number) => FieldProblem[];

const CHECKS = new Map<string, Check>([
  [
    "$schema",
    (_, field) => [
      field.next("$schema").renamed(field.name).invalid("", "OpenAPIV3Schema 'schema' is not supported"),
    ],
  ],
  ...UNSUPPORTED.map((keyword): [string, Check] => [
    keyword,
    (_, field) => [field.next(keyword).forbidden(`${keyword} is not supported`)],
  ]),
  [
    "uniqueItems",
    (_, field) => [
      field
        .next("uniqueItems")
        .forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic"),
    ],
  ],
  [
    "items",
    ({ items }, field) =>
      Array.isArray(items) && items.length > 0
        ? [field.next("items").forbidden("items must be a schema object and not an array")]
        : [],
  ],
  [
    "additionalProperties",
    ({ properties, additionalProperties }, field) =>
      properties && additionalProperties !== true
        ? [
            field
              .next("additionalProperties")
              .forbidden("additionalProperties and properties are mutual exclusive"),
          ]
        : [],
  ],
  [
    "x-kubernetes-preserve-unknown-fields",
    (schema, field) =>
      schema["x-kubernetes-preserve-unknown-fields"]
        ? []
        : [field.next("x-kubernetes-preserve-unknown-fields").invalid(false, "must be true or undefined")],
  ],
  ["x-kubernetes-map-type", checkMapType],
  ["x-kubernetes-list-type", checkListType],
  ["x-kubernetes-list-map-keys", checkKeysHaveMapList],
  ["x-kubernetes-validations", checkRuleFields],
]);

function needs(value: string | undefined, wanted: string, field: Field, why: string): FieldProblem[] {
  if (value === wanted) return [];
  return [value === undefined ? field.required(why) : field.invalid(value, why)];
}

function checkMapType(schema: Schema, field: Field): FieldProblem[] {
  const mapType = schema["x-kubernetes-map-type"] ?? "";
  return [
    ...needs(
      schema.type,
      "object",
      field.next("type"),
      "must be object if x-kubernetes-map-type is specified",
    ),
    ...(MAP_TYPES.includes(mapType)
      ? []
      : [field.next("x-kubernetes-map-type").unsupported(mapType, MAP_TYPES)]),
  ];
}

function checkListType(schema: Schema, field: Field, minor: number): FieldProblem[] {
  const listType = schema["x-kubernetes-list-type"] ?? "";
  const items = itemsOf(schema);
  const problems = needs(
    schema.type,
    "array",
    field.next("type"),
    "must be array if x-kubernetes-list-type is specified",
  );
  if (!LIST_TYPES.includes(listType))
    problems.push(field.next("x-kubernetes-list-type").unsupported(listType, LIST_TYPES));
  if (listType === "set" && items) problems.push(...checkSetItems(items, field.next("items")));
  if (listType === "map") problems.push(...checkMapList(schema, field, minor));
  if (minor >= 18 && items?.nullable && (listType === "set" || listType === "map"))
    problems.push(
      field
        .child("items", "nullable")
        .forbidden(`cannot be nullable when x-kubernetes-list-type is ${listType}`),
    );
  return problems;
}

function checkSetItems(items: Schema, field: Field): FieldProblem[] {
  const why = "must be atomic as item of a list with x-kubernetes-list-type=set";
  const listType = items["x-kubernetes-list-type"] ?? "atomic";
  if (items.type === "array" && listType !== "atomic")
    return [field.next("x-kubernetes-list-type").invalid(listType, why)];
  if (items.type === "object" && items["x-kubernetes-map-type"] !== "atomic")
    return [field.next("x-kubernetes-map-type").invalid(null, why)];
  return [];
}

function checkKeysHaveMapList(schema: Schema, field: Field): FieldProblem[] {
  const why = "must be map if x-kubernetes-list-map-keys is non-empty";
  return needs(schema["x-kubernetes-list-type"], "map", field.next("x-kubernetes-list-type"), why);
}

function checkMapList(schema: Schema, field: Field, minor: number): FieldProblem[] {
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  const keysField = field.next("x-kubernetes-list-map-keys");
  const items = itemsOf(schema);
  const problems =
    keys.length > 0 ? [] : [keysField.required("must not be empty if x-kubernetes-list-type is map")];
  if (!items)
    return [...problems, field.next("items").required("must have a schema if x-kubernetes-list-type is map")];
  if (items.type !== "object") {
    const why = "must be object if parent array's x-kubernetes-list-type is map";
    return [...problems, field.child("items", "type").invalid(items.type ?? "", why)];
  }
  if (new Set(keys).size < keys.length)
    problems.push(keysField.invalid(keys, "must not contain duplicate entries"));
  for (const key of keys) {
    const property = propertyOf(items, key);
    if (property)
      problems.push(...checkMapKey(key, property, items, field.child("items", "properties").key(key), minor));
    else problems.push(keysField.invalid(keys, "entries must all be names of item properties"));
  }
  return problems;
}

function checkMapKey(
  key: string,
  property: Schema,
  item: Schema,
  field: Field,
  minor: number,
): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const isKey = "this property is in x-kubernetes-list-map-keys, so it";
  if (property.type === "array" || property.type === "object")
    problems.push(
      field
        .next("type")
        .invalid("object", "must be a scalar type if parent array's x-kubernetes-list-type is map"),
    );
  if (minor < 18) return problems;
  if (!item.required?.includes(key) && property.default === undefined)
    problems.push(field.next("default").required(`${isKey} must have a default or be a required property`));
  if (property.nullable) problems.push(field.next("nullable").forbidden(`${isKey} cannot be nullable`));
  return problems;
}

const REASONS = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];

function checkRuleFields(schema: Schema, field: Field, minor: number): FieldProblem[] {
  // Before 1.25 the server drops the rules unread.
  if (minor < 25) return [];
  return (schema["x-kubernetes-validations"] ?? []).flatMap((rule, index) => {
    const { messageExpression, reason, fieldPath } = rule;
    const place = field.child("x-kubernetes-validations", index);
    const problems = checkRuleAndMessage(rule, place);
    if (minor >= 27 && messageExpression?.trim() === "")
      problems.push(
        place.next("messageExpression").required("messageExpression must be non-empty if specified"),
      );
    if (reason !== undefined && !REASONS.includes(reason))
      problems.push(place.next("reason").unsupported(reason, REASONS));
    if (minor >= 28 && fieldPath && !followFieldPath(fieldPath, schema, field))
      problems.push(place.next("fieldPath").invalid(fieldPath, "must be a valid path"));
    return problems;
  });
}

function checkRuleAndMessage({ rule = "", message }: CelRule, place: Field): FieldProblem[] {
  const field = place.next("message");
  if (!rule.trim()) return [place.next("rule").required("rule is not specified")];
  if (message?.trim() === "") return [field.invalid(message, "must be non-empty if specified")];
  if (message?.trim().includes("\n")) return [field.invalid(message, "must not contain line breaks")];
  return rule.trim().includes("\n") && !message
    ? [field.required("message must be specified if rule contains line breaks")]
    : [];
}
