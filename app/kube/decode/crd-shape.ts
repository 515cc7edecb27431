import { getOrInsert } from "../../collections/get-or-insert.ts";
import { BYTES } from "./scalars.ts";
import { OBJECT_META } from "./object-meta.ts";
import {
  ANY,
  BOOLEAN,
  FLOAT,
  INT32,
  INT64,
  kept,
  listOf,
  mapOf,
  type Shape,
  STRING,
  struct,
} from "./shape.ts";

const STRINGS = listOf(STRING);
const shapes = new Map<string, Shape>();

/** The CustomResourceDefinition type of one API version, in one minor of Kubernetes. */
export function crdShape(version: "v1" | "v1beta1", minor: number): Shape {
  const key = `${version} ${minor}`;
  return getOrInsert(shapes, key, () =>
    struct(
      `${version}.CustomResourceDefinition`,
      {
        apiVersion: STRING,
        kind: STRING,
        metadata: OBJECT_META,
        spec: specShape(version, minor),
        status: statusShape(version),
      },
      ["spec"],
    ),
  );
}

function specShape(version: string, minor: number): Shape {
  const beta = version === "v1beta1";
  const validation = struct(`${version}.CustomResourceValidation`, {
    openAPIV3Schema: schemaShape(version, minor),
  });
  const perVersion = {
    subresources: subresourcesShape(version),
    additionalPrinterColumns: listOf(columnShape(version)),
  };
  const crdVersion = struct(
    `${version}.CustomResourceDefinitionVersion`,
    {
      name: kept(STRING),
      served: kept(BOOLEAN),
      storage: kept(BOOLEAN),
      schema: validation,
      ...perVersion,
      ...(minor >= 19 && { deprecated: BOOLEAN, deprecationWarning: kept(STRING) }),
      ...(minor >= 30 && { selectableFields: listOf(struct("v1.SelectableField", { jsonPath: STRING })) }),
    },
    ["name", "served", "storage"],
  );
  return struct(
    `${version}.CustomResourceDefinitionSpec`,
    {
      group: STRING,
      names: namesShape(version),
      scope: STRING,
      versions: listOf(crdVersion),
      conversion: conversionShape(version),
      preserveUnknownFields: beta ? kept(BOOLEAN) : BOOLEAN,
      ...(beta && { version: STRING, validation, ...perVersion }),
    },
    ["group", "names", "scope", ...(beta ? [] : ["versions"])],
  );
}

function namesShape(version: string): Shape {
  return struct(
    `${version}.CustomResourceDefinitionNames`,
    {
      plural: STRING,
      singular: STRING,
      shortNames: STRINGS,
      kind: STRING,
      listKind: STRING,
      categories: STRINGS,
    },
    ["plural", "kind"],
  );
}

function statusShape(version: string): Shape {
  return struct(`${version}.CustomResourceDefinitionStatus`, {
    conditions: listOf(ANY),
    acceptedNames: namesShape(version),
    storedVersions: STRINGS,
  });
}

function subresourcesShape(version: string): Shape {
  const paths = { specReplicasPath: STRING, statusReplicasPath: STRING, labelSelectorPath: STRING };
  return struct(`${version}.CustomResourceSubresources`, {
    status: struct(`${version}.CustomResourceSubresourceStatus`, {}),
    scale: struct(`${version}.CustomResourceSubresourceScale`, paths, [
      "specReplicasPath",
      "statusReplicasPath",
    ]),
  });
}

function columnShape(version: string): Shape {
  const path = version === "v1" ? "jsonPath" : "JSONPath";
  return struct(
    `${version}.CustomResourceColumnDefinition`,
    { name: STRING, type: STRING, format: STRING, description: STRING, priority: INT32, [path]: STRING },
    ["name", "type", path],
  );
}

function conversionShape(version: string): Shape {
  const service = struct(
    `${version}.ServiceReference`,
    { namespace: STRING, name: STRING, path: kept(STRING), port: kept(INT32) },
    ["namespace", "name"],
  );
  const clientConfig = struct(`${version}.WebhookClientConfig`, {
    url: kept(STRING),
    service,
    caBundle: BYTES,
  });
  const webhook = struct("v1.WebhookConversion", { clientConfig, conversionReviewVersions: STRINGS }, [
    "conversionReviewVersions",
  ]);
  const fields: Record<string, Shape> =
    version === "v1" ? { webhook } : { webhookClientConfig: clientConfig, conversionReviewVersions: STRINGS };
  return struct(`${version}.CustomResourceConversion`, { strategy: STRING, ...fields }, ["strategy"]);
}

function schemaShape(version: string, minor: number): Shape {
  const schema: Shape = { ...struct(`${version}.JSONSchemaProps`, {}), known: new WeakMap() };
  const add = (shape: Shape, ...keywords: string[]): void => {
    for (const keyword of keywords) schema.fields?.set(keyword, shape);
  };
  add(STRING, "id", "$schema", "description", "type", "format", "title", "pattern");
  add(kept(STRING), "$ref", "x-kubernetes-list-type");
  add(BOOLEAN, "exclusiveMaximum", "exclusiveMinimum", "uniqueItems", "nullable");
  add(BOOLEAN, "x-kubernetes-embedded-resource", "x-kubernetes-int-or-string");
  add(kept(BOOLEAN), "x-kubernetes-preserve-unknown-fields");
  add(kept(FLOAT), "maximum", "minimum", "multipleOf");
  add(kept(INT64), "maxLength", "minLength", "maxItems", "minItems", "maxProperties", "minProperties");
  add(ANY, "default", "example", "additionalItems");
  add(listOf(ANY), "enum");
  add(mapOf(ANY), "dependencies");
  add(STRINGS, "required", "x-kubernetes-list-map-keys");
  add(schema, "not");
  add(listOf(schema), "allOf", "oneOf", "anyOf");
  add(mapOf(schema), "properties", "patternProperties", "definitions");
  add({ ...schema, alternatives: [listOf(schema), ANY] }, "items");
  add({ ...schema, alternatives: [kept(BOOLEAN)] }, "additionalProperties");
  add(struct(`${version}.ExternalDocumentation`, { description: STRING, url: STRING }), "externalDocs");
  if (minor >= 17) add(kept(STRING), "x-kubernetes-map-type");
  if (minor >= 23) add(listOf(ruleShape(minor)), "x-kubernetes-validations");
  return schema;
}

function ruleShape(minor: number): Shape {
  return struct(
    "v1.ValidationRule",
    {
      rule: STRING,
      message: STRING,
      ...(minor >= 27 && { messageExpression: STRING }),
      ...(minor >= 28 && { reason: kept(STRING), fieldPath: STRING }),
      ...(minor >= 29 && { optionalOldSelf: kept(BOOLEAN) }),
    },
    ["rule"],
  );
}
