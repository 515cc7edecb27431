import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  betaCrd,
  cluster,
  CRD,
  crd,
  INTEGER,
  list,
  object,
  STRING,
  version,
  widget,
} from "../testing/widgets.ts";
import { validateCrd } from "./validate.ts";
import { nameConflictOf } from "./status.ts";

const SPEC = "spec.validation.openAPIV3Schema.properties[spec]";
const messages = (definition, kubeVersion = "1.34") =>
  validateCrd(definition, kubeVersion).map(({ message }) => message);

test("the name must be the plural and the group", async () => {
  const { refusal } = await cluster().create({ ...crd(), metadata: { name: "widget.example.com" } });
  expect(refusal.message).toBe(
    'CustomResourceDefinition.apiextensions.k8s.io "widget.example.com" is invalid: metadata.name: Invalid value: "widget.example.com": must be spec.names.plural+"."+spec.group',
  );
});

test.each([
  [{ scope: "namespaced" }, 'spec.scope: Unsupported value: "namespaced"'],
  [{ preserveUnknownFields: true }, "spec.preserveUnknownFields: Invalid value: true: cannot set to true"],
  [{ versions: [version("v1"), version("v2")] }, "must have exactly one version marked as storage version"],
  [{ versions: [version("1.0")] }, 'spec.versions[0].name: Invalid value: "1.0": a DNS-1035 label'],
  [{ conversion: { strategy: "Webhook" } }, "spec.conversion.webhookClientConfig: Required value"],
  [
    {
      versions: [
        version("v1", STRING, { additionalPrinterColumns: [{ name: "A", type: "bool", jsonPath: ".a" }] }),
      ],
    },
    'spec.additionalPrinterColumns[0].type: Invalid value: "bool"',
  ],
])("a CRD with %j is refused", (more, words) => {
  expect(messages(crd(STRING, more))[0]).toContain(words);
});

test("a group under k8s.io needs approval", () => {
  const protectedCrd = (annotations) => ({
    ...crd(STRING, { group: "a.k8s.io" }),
    metadata: { name: "widgets.a.k8s.io", annotations },
  });
  expect(messages(protectedCrd({}))[0]).toContain("protected groups must have approval annotation");
  expect(messages(protectedCrd({ "api-approved.kubernetes.io": "unapproved, a test" }))).toEqual([]);
});

test("annotations are limited to 256 KiB", () => {
  const metadata = { name: "widgets.example.com", annotations: { a: "x".repeat(262_144) } };
  expect(messages({ ...crd(), metadata })).toEqual([
    "metadata.annotations: Too long: may not be more than 262144 bytes",
  ]);
});

describe("a schema", () => {
  test.each([
    [{}, ".type: Required value: must not be empty for specified object fields"],
    [{ type: "array" }, ".items: Required value: must be specified"],
    [{ $ref: "#/a" }, ".$ref: Forbidden: $ref is not supported"],
    [list(STRING, { uniqueItems: true }), ".uniqueItems: Forbidden: uniqueItems cannot be set to true"],
    [
      object({ a: STRING }, { additionalProperties: false }),
      ".additionalProperties: Forbidden: additionalProperties and properties",
    ],
    [{ ...STRING, oneOf: [STRING] }, ".oneOf[0].type: Forbidden: must be empty to be structural"],
    [
      list(object({ a: STRING }), { "x-kubernetes-list-type": "set" }),
      ".items.x-kubernetes-map-type: Invalid value: null: must be atomic",
    ],
    [
      list(object({ a: STRING }), { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"] }),
      ".items.properties[a].default: Required value: this property is in x-kubernetes-list-map-keys",
    ],
    [
      { ...INTEGER, default: 0, minimum: 1 },
      ".default: Invalid value: 0:  in body should be greater than or equal to 1",
    ],
    [
      object({ a: STRING }, { default: { b: 1 } }),
      '.default: Invalid value: {"b":1}: must not have unknown fields',
    ],
  ])("%j is refused", async (schema, words) => {
    const { refusal } = await cluster().create(crd(schema));
    expect(refusal.message).toContain(SPEC + words);
  });

  test.each([
    { "x-kubernetes-preserve-unknown-fields": true },
    { "x-kubernetes-int-or-string": true, anyOf: [INTEGER, STRING] },
    object({ a: STRING }, { additionalProperties: true }),
    object({ a: STRING }, { anyOf: [{ properties: { b: { minLength: 1 } } }] }),
    object({ a: STRING }, { not: { additionalProperties: false } }),
    object({ a: { ...STRING, default: "a" } }, { required: ["b"] }),
    { ...STRING, format: "unheard-of", uniqueItems: false },
    list({ ...STRING, unknownUnderItems: 1 }),
  ])("%j is accepted", async (schema) => {
    expect(await cluster().apply(crd(schema))).toEqual({ dropped: [], unchecked: [], broken: [] });
  });

  test.each([
    ["^(?!a)", "invalid or unsupported Perl syntax: `(?!`"],
    ["(a)\\1", "invalid escape sequence: `\\1`"],
    ["[\\u0041]", "invalid escape sequence: `\\u`"],
    ["a{1001}", "invalid repeat count: `{1001}`"],
    ["a++", "invalid nested repetition operator: `++`"],
    ["[a\\]", "missing closing ]: `[a\\]`"],
  ])("with the pattern %s is refused", (pattern, words) => {
    expect(messages(crd({ ...STRING, pattern }))[0]).toContain(words);
  });

  test.each(["[\\w-.]", "[]a]", "(?i)a+?", "(?P<n>a)", "\\pL[[:alpha:]]", "a{,2}", "\\Qa(\\E"])(
    "with the pattern %s is accepted",
    (pattern) => {
      expect(messages(crd({ ...STRING, pattern }))).toEqual([]);
    },
  );

  test("is named by its version only if the versions differ, and its path is always the one written", () => {
    const [shared] = validateCrd(crd({}), "1.34");
    expect(shared.path).toEqual([
      "spec",
      "versions",
      0,
      "schema",
      "openAPIV3Schema",
      "properties",
      "spec",
      "type",
    ]);
    const versions = [version("v1"), version("v2", {}, { storage: false })];
    expect(messages(crd(STRING, { versions }))[0]).toMatch(/^spec.versions\[1\].schema.openAPIV3Schema/);
  });

  test("that is used twice is faulted twice", () => {
    const shared = object({ a: {} });
    expect(messages(crd(object({ one: shared, two: shared })))).toHaveLength(2);
  });
});

describe("a v1 CRD with v1beta1's fields", () => {
  const mixed = crd(STRING, {
    version: "v1",
    validation: {},
    versions: [{ name: "v1", served: true, storage: true }],
  });

  test("loses them on create, and then lacks a schema", async () => {
    const { dropped, refusal } = await cluster().create(mixed);
    expect(dropped.map(({ message }) => message)).toEqual([
      'unknown field "spec.version"',
      'unknown field "spec.validation"',
    ]);
    expect(refusal.message).toMatch(/is invalid: spec.versions\[0\].schema.openAPIV3Schema: Required value$/);
  });

  test("cannot be applied", async () => {
    expect((await cluster().apply(mixed)).refusal.message).toBe(
      "failed to create typed patch object (/widgets.example.com; apiextensions.k8s.io/v1, Kind=CustomResourceDefinition): .spec.validation: field not declared in schema",
    );
  });

  test("is refused by the client, but only of an old server", () => {
    expect(cluster([], "1.23").server.checkOnClient(mixed).message).toContain(
      'ValidationError(CustomResourceDefinition.spec): unknown field "validation" in io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec',
    );
    expect(cluster([], "1.24").server.checkOnClient(mixed)).toBeUndefined();
  });

  test("serves its kind with no schema if it is stored despite its errors", async () => {
    const { server, apply } = cluster();
    server.store({ object: mixed, namespace: "default", manager: "helm", method: "apply" });
    expect((await apply(widget({ anything: 1 }))).refusal).toBeUndefined();
  });
});

describe("a v1beta1 CRD", () => {
  const loose = {
    validation: { openAPIV3Schema: { properties: { spec: { properties: { size: INTEGER } } } } },
  };

  test("need not be structural, and then validates but does not prune", async () => {
    const { create } = cluster([], "1.21");
    expect((await create(betaCrd(loose))).refusal).toBeUndefined();
    expect((await create(widget({ size: "1" }))).refusal.reason).toBe("invalid-resource");
    expect(await create(widget({ other: 1 }))).toEqual({ dropped: [], unchecked: [], broken: [] });
  });

  test("may have no defaults", () => {
    const validation = { openAPIV3Schema: object({ spec: { ...STRING, default: "" } }) };
    expect(messages(betaCrd({ validation }), "1.21").join()).toContain("cannot set default values");
  });

  test("must be structural to prune", () => {
    expect(messages(betaCrd({ ...loose, preserveUnknownFields: false }), "1.21")[0]).toContain(
      "type: Required value",
    );
  });
});

describe("a change to a stored CRD", () => {
  test.each([
    [{ scope: "Cluster" }, 'spec.scope: Invalid value: "Cluster": field is immutable'],
    [
      { versions: [version("v2")] },
      'status.storedVersions[0]: Invalid value: "v1": missing from spec.versions',
    ],
  ])("to %j is refused", async (more, words) => {
    const { apply } = cluster();
    await apply(crd());
    expect((await apply(crd(undefined, more))).refusal).toMatchObject({
      reason: "crd-change",
      message: expect.stringContaining(words),
    });
  });

  test("adds the new storage version to the stored ones", async () => {
    const { server, apply } = cluster();
    await apply(crd());
    await apply(crd(STRING, { versions: [version("v1", STRING, { storage: false }), version("v2")] }));
    expect(server.get(CRD).status.storedVersions).toEqual(["v1", "v2"]);
  });

  test("names the stored objects that it prunes or no longer accepts", async () => {
    const { apply } = cluster([widget({ size: 1, colour: "red" })]);
    await apply(crd(object({ size: INTEGER, colour: STRING })));
    const { broken } = await apply(crd(object({ size: { ...INTEGER, minimum: 2 } })));
    expect(broken).toMatchObject([
      { pruned: [{ path: ["spec", "colour"] }], invalid: [{ path: ["spec", "size"] }] },
    ]);
    expect((await apply(crd(object({ size: INTEGER, shape: STRING })))).broken).toEqual([]);
  });
});

test("a CRD whose short name is taken is stored, but its kind is not served", async () => {
  const { server, create } = cluster([
    crd(STRING, { names: { kind: "Widget", plural: "widgets", shortNames: ["w"] } }),
  ]);
  const names = { kind: "Wheel", plural: "wheels", shortNames: ["w"] };
  await create({
    ...crd(STRING, { names }),
    metadata: { name: "wheels.example.com" },
  });
  expect(nameConflictOf(server.all().find(({ ref }) => ref.name === "wheels.example.com").object)).toBe(
    '"w" is already in use',
  );
  expect(server.resolve("example.com/v1", "Wheel")).toBeUndefined();
});

test("any schema and any resource get an answer, not an exception", async () => {
  const keywords =
    "type properties items additionalProperties default enum required pattern anyOf not spec __proto__ rule x-kubernetes-validations x-kubernetes-list-type x-kubernetes-list-map-keys";
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, 1, true, "object", "array", "map", "spec", "self.spec", "("),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keywords.split(" ")), tie("value"), {
        maxKeys: 4,
        noNullPrototype: true,
      }),
    ),
  }));
  const property = fc.asyncProperty(value, value, async (schema, spec) => {
    const { apply, server } = cluster([crd(schema)], "1.34");
    server.store({ object: crd(spec), namespace: "default", manager: "helm", method: "create" });
    server.seed([crd(schema)], "default");
    for (const sent of [widget(spec), crd(spec), { ...crd(), spec }, { ...widget(), metadata: spec }])
      expect(await apply(sent, { forceConflicts: true })).toHaveProperty("dropped");
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
