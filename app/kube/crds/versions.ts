import { at, type Json, listAt, sameJson, textAt } from "../../json/value.ts";
import { isBetaCrd, readCrd } from "../crd.ts";
import { Field } from "../field.ts";
import { dns1035Label } from "../names.ts";
import type { Schema } from "../schema.ts";
import type { FieldProblem, KubeObject } from "../types.ts";
import { validateColumn, validateScale } from "./json-paths.ts";
import { surveySchema, type SchemaNode } from "./schema-survey.ts";

/** What a version holds, and where the server's internal type keeps it if all versions agree on it. */
const PARTS = {
  schema: "validation",
  subresources: "subresources",
  additionalPrinterColumns: "additionalPrinterColumns",
};
type PartName = keyof typeof PARTS;
const PART_NAMES = Object.keys(PARTS) as PartName[];

interface Part {
  name: PartName;
  value: Json;
  field: Field;
  /** The index of its version, unless it is for all of them. */
  version?: number;
}

function partsOf(crd: KubeObject, name: PartName): Part[] {
  const values = listAt(crd, "spec", "versions").map((version) => at(version, name));
  const own = values.flatMap((value, version) =>
    value ? [{ name, value, field: Field.at("spec", "versions", version, name), version }] : [],
  );
  if (isBetaCrd(crd)) {
    const value = at(crd, "spec", PARTS[name]);
    return value ? [...own, { name, value, field: Field.at("spec", PARTS[name]) }] : own;
  }
  const [first] = own;
  if (!first || !values.every((value) => sameJson(value, first.value))) return own;
  return [{ name, value: first.value, field: first.field.renamed(`spec.${PARTS[name]}`) }];
}

/** The schemas of a decoded CRD, each under the name that the server gives it in an error. */
export function schemasOf(crd: KubeObject): SchemaNode[] {
  return partsOf(crd, "schema").flatMap(schemaIn);
}

function schemaIn({ value, field }: Part): SchemaNode[] {
  const schema = at(value, "openAPIV3Schema");
  return schema ? [{ schema: schema as Schema, field: field.child("openAPIV3Schema") }] : [];
}

/** Checks the versions and what they hold. The server reports on the names in the middle of that. */
export function validateVersions(
  crd: KubeObject,
  live: KubeObject | undefined,
  minor: number,
  inNames: FieldProblem[],
): FieldProblem[] {
  const { versions, preservesUnknownFields } = readCrd(crd);
  const parts = PART_NAMES.flatMap((name) => partsOf(crd, name));
  const restrictsDefaults = isBetaCrd(crd) || preservesUnknownFields;
  const surveys = parts
    .filter(({ name }) => name === "schema")
    .flatMap(schemaIn)
    .map(({ schema, field }) => surveySchema(schema, field, minor, restrictsDefaults));
  const hasDefaults = surveys.some(({ defaults }) => defaults.length > 0);
  const structural = isBetaCrd(crd)
    ? !preservesUnknownFields || schemasOf(crd).some(({ schema }) => usesExtensions(schema))
    : !preservesUnknownFields || !live || hasDefaults;

  const validatePart = (part: Part): FieldProblem[] => {
    if (part.name === "subresources")
      return validateScale(at(part.value, "scale"), part.field.child("scale"));
    if (part.name === "additionalPrinterColumns")
      return listAt(part.value).flatMap((column, index) => validateColumn(column, part.field.child(index)));
    const own = part.version === undefined ? versions : versions.slice(part.version, part.version + 1);
    const hasStatus = own.some(({ hasStatusSubresource }) => hasStatusSubresource);
    return schemaIn(part).flatMap(({ schema, field }) => {
      const survey = surveySchema(schema, field, minor, restrictsDefaults);
      const noDefaults = isBetaCrd(crd) && !live ? survey.defaults.map(betaDefault) : [];
      const inStructure = structural ? survey.structure : [];
      const inMetadata = metadataDefaults(schema, field);
      return [
        ...validateRoot(schema, field, hasStatus),
        ...inStructure,
        ...noDefaults,
        ...inMetadata,
        ...survey.keywords,
      ];
    });
  };

  const needsSchemas = !preservesUnknownFields || (!isBetaCrd(crd) && !live);
  const keepsUnknown = Field.at("spec", "preserveUnknownFields");
  return [
    ...(needsSchemas ? missingSchemas(crd, minor) : []),
    ...(hasDefaults && preservesUnknownFields && !isBetaCrd(crd)
      ? [keepsUnknown.invalid(true, "must be false in order to use defaults in the schema")]
      : []),
    ...versions.flatMap(({ name }, index) => [
      ...validateVersionName(name, Field.at("spec", "versions", index, "name")),
      ...validateDeprecation(listAt(crd, "spec", "versions")[index], Field.at("spec", "versions", index)),
      ...parts.filter(({ version }) => version === index).flatMap(validatePart),
    ]),
    ...(isBetaCrd(crd) ? validateBetaParts(crd, parts) : []),
    ...validateVersionList(crd),
    ...inNames,
    ...parts.filter(({ version }) => version === undefined).flatMap(validatePart),
  ];
}

function usesExtensions(schema: Schema): boolean {
  return /[{,]"x-kubernetes-(?!map-type)[\w-]+":/.test(JSON.stringify(schema));
}

function betaDefault({ field }: SchemaNode): FieldProblem {
  return field
    .child("default")
    .forbidden(
      "must not be set (cannot set default values in apiextensions.k8s.io/v1beta1 CRDs, must use apiextensions.k8s.io/v1)",
    );
}

function metadataDefaults(root: Schema, field: Field): FieldProblem[] {
  const metadata = root.properties?.metadata;
  const place = field.next("properties").key("metadata");
  const inner = Object.entries(metadata?.properties ?? {}).map(([key, schema]) => ({
    schema,
    field: place.next("properties").key(key),
  }));
  return [{ schema: metadata, field: place }, ...inner]
    .filter(({ schema }) => schema?.default !== undefined)
    .map((node) => node.field.next("default").forbidden("must not be set in top-level metadata"));
}

function missingSchemas(crd: KubeObject, minor: number): FieldProblem[] {
  const why = isBetaCrd(crd)
    ? "because otherwise all fields are pruned"
    : minor >= 34
      ? ""
      : "schemas are required";
  return readCrd(crd).versions.flatMap(({ schema }, index) =>
    schema ? [] : [Field.at("spec", "versions", index, "schema", "openAPIV3Schema").required(why)],
  );
}

function validateVersionName(name: string, field: Field): FieldProblem[] {
  const complaints = dns1035Label(name).join(",");
  return complaints ? [field.invalid(name, complaints)] : [];
}

function validateDeprecation(version: Json | undefined, field: Field): FieldProblem[] {
  const warning = at(version, "deprecationWarning");
  if (typeof warning !== "string") return [];
  const invalid = (why: string): FieldProblem[] => [field.child("deprecationWarning").invalid(warning, why)];
  if (at(version, "deprecated") !== true) return invalid("can only be set for deprecated versions");
  if (warning.length > 256) return invalid("must be <= 256 characters long");
  const unprintable = warning.search(/\p{Cc}/u);
  const printable = `must only contain printable UTF-8 characters; non-printable character found at index ${unprintable}`;
  return unprintable < 0 ? [] : invalid(printable);
}

function validateBetaParts(crd: KubeObject, parts: Part[]): FieldProblem[] {
  const count = listAt(crd, "spec", "versions").length;
  return PART_NAMES.flatMap((name) => {
    const shared = parts.find((part) => part.name === name && part.version === undefined);
    const own = parts.filter((part) => part.name === name && part !== shared);
    const plural = name === "schema" ? "schemas" : name;
    const problems: FieldProblem[] = [];
    if (shared && own.length > 0)
      problems.push(shared.field.forbidden(`top-level and per-version ${plural} are mutually exclusive`));
    if (count > 0 && own.length === count && own.every(({ value }) => sameJson(value, own[0]?.value))) {
      const why = `per-version ${plural} may not all be set to identical values (top-level ${PARTS[name]} should be used instead)`;
      problems.push(Field.at("spec", "versions").invalid(briefly(crd), why));
    }
    return problems;
  });
}

/** The server prints the whole list, schemas and all; this is the part of it that matters. */
function briefly(crd: KubeObject): Json {
  const { versions } = readCrd(crd);
  return versions.length === 0
    ? null
    : versions.map(({ name, served, storage }) => ({ name, served, storage }));
}

function validateVersionList(crd: KubeObject): FieldProblem[] {
  const { versions } = readCrd(crd);
  const [field, problems] = [Field.at("spec", "versions"), [] as FieldProblem[]];
  if (new Set(versions.map(({ name }) => name)).size < versions.length)
    problems.push(field.invalid(briefly(crd), "must contain unique version names"));
  if (versions.filter(({ storage }) => storage).length !== 1)
    problems.push(field.invalid(briefly(crd), "must have exactly one version marked as storage version"));
  const first = versions[0]?.name;
  const version = textAt(crd, "spec", "version") || first;
  if (version) problems.push(...validateVersionName(version, Field.at("spec", "version")));
  if (version !== first)
    problems.push(
      Field.at("spec", "version").invalid(version, "must match the first version in spec.versions"),
    );
  return problems;
}

const ROOT_KEYWORDS_WITH_STATUS =
  "Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations";
const NOT_AT_ROOT_WITH_STATUS = new Set(
  `id $schema $ref default nullable enum maxProperties minProperties allOf oneOf anyOf not additionalProperties
  patternProperties dependencies additionalItems definitions x-kubernetes-embedded-resource x-kubernetes-int-or-string
  x-kubernetes-list-map-keys x-kubernetes-list-type x-kubernetes-map-type`.split(/\s+/),
);

function validateRoot(schema: Schema, field: Field, hasStatus: boolean): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const when = "at the root of the schema if the status subresource is enabled";
  const keyword = Object.keys(schema).find((each) => NOT_AT_ROOT_WITH_STATUS.has(each));
  if (hasStatus && schema.type && schema.type !== "object")
    problems.push(field.child("type").invalid(schema.type, `only "object" is allowed as the type ${when}`));
  else if (hasStatus && keyword)
    problems.push(
      field
        .child(keyword)
        .renamed(field.name)
        .invalid(
          { [keyword]: at(schema, keyword) },
          `only [${ROOT_KEYWORDS_WITH_STATUS}] fields are allowed ${when}`,
        ),
    );
  if (schema.nullable)
    problems.push(field.child("nullable").forbidden("nullable cannot be true at the root"));
  return problems;
}
