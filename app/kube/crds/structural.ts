import { sameJson } from "../../json/value.ts";
import type { Field } from "../field.ts";
import { patternError } from "../resources/pattern-syntax.ts";
import { itemsOf, propertyOf, type Schema } from "../schema.ts";
import type { FieldProblem } from "../types.ts";

export type Level = "root" | "field" | "item";

export const JUNCTOR_LISTS = ["allOf", "oneOf", "anyOf"] as const;

const WHERE: Record<Level, string> = {
  root: "at the root",
  field: "for specified object fields",
  item: "for specified array items",
};

/** Checks what a structural schema demands of one node: a type for everything, and a plain root. */
export function checkStructure(schema: Schema, field: Field, level: Level, out: FieldProblem[]): void {
  const { type } = schema;
  const preserves = schema["x-kubernetes-preserve-unknown-fields"];
  if (type === "array" && !schema.items) out.push(field.next("items").required("must be specified"));
  if (schema["x-kubernetes-embedded-resource"]) out.push(...checkEmbedded(schema, field));
  else if (!type && !preserves && !schema["x-kubernetes-int-or-string"])
    out.push(field.next("type").required(`must not be empty ${WHERE[level]}`));
  if (schema["x-kubernetes-int-or-string"]) out.push(...checkIntOrString(schema, field));
  if (level === "root") out.push(...checkRoot(schema, field));
  if (schema.pattern) out.push(...checkPattern(schema.pattern, field));
}

function checkPattern(pattern: string, field: Field): FieldProblem[] {
  const error = patternError(pattern);
  return error
    ? [field.next("pattern").invalid(pattern, `must be a valid regular expression, but isn't: ${error}`)]
    : [];
}

function checkIntOrString(schema: Schema, field: Field): FieldProblem[] {
  return (["x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"] as const)
    .filter((keyword) => schema[keyword])
    .map((keyword) =>
      field.next(keyword).invalid(true, "must be false if x-kubernetes-int-or-string is true"),
    );
}

function checkEmbedded(schema: Schema, field: Field): FieldProblem[] {
  const problems = checkResourceFields(schema, field);
  const because = "if x-kubernetes-embedded-resource is true";
  if (!schema.type) problems.push(field.next("type").required(`must be object ${because}`));
  else if (schema.type !== "object")
    problems.push(field.next("type").invalid(schema.type, `must be object ${because}`));
  if (schema.additionalProperties !== undefined)
    problems.push(
      field
        .next("additionalProperties")
        .forbidden("must not be used if x-kubernetes-embedded-resource is set"),
    );
  if (!schema.properties && !schema["x-kubernetes-preserve-unknown-fields"])
    problems.push(
      field
        .next("properties")
        .required(`must not be empty ${because} without x-kubernetes-preserve-unknown-fields`),
    );
  return problems;
}

function checkResourceFields(schema: Schema, field: Field): FieldProblem[] {
  return Object.entries({ kind: "string", apiVersion: "string", metadata: "object" }).flatMap(
    ([key, type]) => {
      const property = propertyOf(schema, key);
      const place = field.next("properties").key(key).next("type");
      return property && property.type !== type
        ? [place.invalid(property.type ?? "", `must be ${type}`)]
        : [];
    },
  );
}

function checkRoot(schema: Schema, field: Field): FieldProblem[] {
  const problems = checkResourceFields(schema, field);
  if (schema.type && schema.type !== "object")
    problems.push(field.next("type").invalid(schema.type, "must be object at the root"));
  if (schema.additionalProperties !== undefined)
    problems.push(field.next("additionalProperties").forbidden("must not be used at the root"));
  const metadata = propertyOf(schema, "metadata");
  if (metadata && !onlyRestrictsName(metadata)) {
    const why =
      "must not specify anything other than name and generateName, but metadata is implicitly specified";
    problems.push(field.next("properties").key("metadata").forbidden(why));
  }
  return problems;
}

const ALLOWED_IN_METADATA = new Set(["type", "properties", "default", "example", "externalDocs"]);

function onlyRestrictsName(metadata: Schema): boolean {
  return (
    Object.keys(metadata).every((keyword) => ALLOWED_IN_METADATA.has(keyword)) &&
    Object.keys(metadata.properties ?? {}).every((key) => key === "name" || key === "generateName")
  );
}

const INT_OR_STRING: Schema[] = [{ type: "integer" }, { type: "string" }];

/** What may not be said under allOf, anyOf, oneOf or not, and what it must be instead. */
const ONLY_OUTSIDE_JUNCTORS: Record<string, string> = {
  type: "empty",
  additionalProperties: "undefined",
  default: "undefined",
  title: "empty",
  description: "empty",
  nullable: "false",
  "x-kubernetes-preserve-unknown-fields": "false",
  "x-kubernetes-embedded-resource": "false",
  "x-kubernetes-int-or-string": "false",
  "x-kubernetes-list-map-keys": "empty",
  "x-kubernetes-list-type": "undefined",
  "x-kubernetes-map-type": "undefined",
  "x-kubernetes-validations": "empty",
};

/** Checks that a node's allOf, anyOf, oneOf and not only restrict values, and shape nothing. */
export function checkJunctors(schema: Schema, field: Field, level: Level, out: FieldProblem[]): void {
  // The one exception: the two ways to spell out int-or-string.
  const exempt = [schema.anyOf, schema.allOf?.[0]?.anyOf]
    .filter((anyOf) => sameJson(anyOf, INT_OR_STRING))
    .flat();
  const visit = (nested: Schema, place: Field): void => {
    if (exempt.includes(nested)) return;
    for (const [keyword, wanted] of Object.entries(ONLY_OUTSIDE_JUNCTORS))
      if (
        Object.hasOwn(nested, keyword) &&
        !(keyword === "additionalProperties" && !nested.additionalProperties)
      )
        out.push(place.next(keyword).forbidden(`must be ${wanted} to be structural`));
    if (propertyOf(nested, "metadata"))
      out.push(
        place.next("properties").key("metadata").forbidden("must not be specified in a nested context"),
      );
    if (nested.pattern) out.push(...checkPattern(nested.pattern, place));
    for (const [inner, innerPlace] of [...junctorsOf(nested, place), ...childrenOf(nested, place)])
      visit(inner, innerPlace);
  };
  for (const [nested, place] of junctorsOf(schema, field)) {
    visit(nested, place);
    if (level === "root") out.push(...checkCompleteness(nested, place, schema, field));
  }
}

function junctorsOf(schema: Schema, field: Field): [Schema, Field][] {
  const listed = JUNCTOR_LISTS.flatMap((keyword) =>
    (schema[keyword] ?? []).map((nested, index): [Schema, Field] => [nested, field.child(keyword, index)]),
  );
  return schema.not ? [...listed, [schema.not, field.next("not")]] : listed;
}

function childrenOf(schema: Schema, field: Field): [Schema, Field][] {
  const items = itemsOf(schema);
  const properties = Object.entries(schema.properties ?? {}).map(([key, child]): [Schema, Field] => [
    child,
    field.next("properties").key(key),
  ]);
  return items ? [...properties, [items, field.next("items")]] : properties;
}

/** Whatever a junctor mentions must also be declared outside it. The server asks this only of the root's junctors. */
function checkCompleteness(
  nested: Schema,
  place: Field,
  declared: Schema | undefined,
  field: Field,
): FieldProblem[] {
  if (!declared) return [field.required(`because it is defined in ${place.name}`)];
  const items = itemsOf(nested);
  return [
    ...junctorsOf(nested, place).flatMap(([inner, innerPlace]) =>
      checkCompleteness(inner, innerPlace, declared, field),
    ),
    ...(items ? checkCompleteness(items, place.next("items"), itemsOf(declared), field.next("items")) : []),
    ...Object.entries(nested.properties ?? {}).flatMap(([key, child]) =>
      checkCompleteness(
        child,
        place.next("properties").key(key),
        propertyOf(declared, key),
        field.next("properties").key(key),
      ),
    ),
  ];
}
