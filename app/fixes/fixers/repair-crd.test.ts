import { expect, it } from "vitest";
import { parse } from "yaml";
import { crd, onlyIf, resource, version, yamlOf } from "../../deployment/testing/manifests.ts";
import { text } from "../testing/edited.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const BETA = text`
  apiVersion: apiextensions.k8s.io/v1beta1
  kind: CustomResourceDefinition
  metadata:
    name: widgets.acme.test
  spec:
    group: acme.test
    scope: Namespaced
    names: { kind: Widget, plural: widgets }
    version: v1
    additionalPrinterColumns:
    - { name: Size, type: integer, JSONPath: .spec.size }
    validation:
      openAPIV3Schema:
        properties:
          # The wish.
          spec:
            properties:
              size: { type: integer }
`;

it("converts v1beta1, keeping comments and the fields that it never pruned", async () => {
  const chart = {
    "crds/crd.yaml": BETA,
    "templates/widget.yaml": resource("Widget", { spec: { size: 1, other: 2 } }),
  };
  const { files, live } = await fixed(repairOf(chart), "removed-api", "repair-crd");
  expect(files["crds/crd.yaml"]).toContain("# The wish.");
  expect(live("CustomResourceDefinition").spec.versions[0].additionalPrinterColumns[0].jsonPath).toBe(
    ".spec.size",
  );
  expect(live("Widget").spec).toEqual({ size: 1, other: 2 });
});

it("applies a converted copy for a chart that cannot be edited", async () => {
  const { commands } = await fixed(repairOf({ "crds/crd.yaml": BETA }), "removed-api", "apply-repaired-crd");
  expect(commands).toMatch(/^kubectl apply[^]*--skip-crds$/);
});

it.each(["1.21", "1.34"])(
  "moves v1beta1's fields into the version, on Kubernetes %s",
  async (kubeVersion) => {
    const { schema, ...bare } = version("v1");
    const mixed = crd("Widget", { versions: [bare], spec: { validation: schema, version: "v1" } });
    const { files } = await fixed(
      repairOf({ "templates/crd.yaml": onlyIf("true", mixed) }, { kubeVersion }),
      "invalid-crd",
      "repair-crd",
    );
    expect(files["templates/crd.yaml"]).toBe(onlyIf("true", crd("Widget")));
  },
);

it("builds a wrong name from the templated plural", async () => {
  const one = yamlOf(crd("Widget"))
    .replace("widgets.acme", "{{ lower . }}.acme")
    .replace("widgets", "{{ lower . }}s")
    .replace("Widget", "{{ . }}");
  const chart = { "templates/crds.yaml": `{{- range list "Aa" "Bb" }}\n---\n${one}{{- end }}\n` };
  const { files } = await fixed(repairOf(chart), "invalid-crd", "repair-crd");
  expect(files["templates/crds.yaml"]).toContain("name: {{ lower . }}s.acme.test");
});

it.each([
  [{ items: { pattern: "a" } }, { type: "array", items: { type: "string", pattern: "a" } }],
  [{ description: "any" }, { description: "any", [PRESERVE]: true }],
  [{ type: "int", required: true }, { type: "integer" }],
  [
    { type: "array", uniqueItems: true },
    { type: "array", items: { [PRESERVE]: true } },
  ],
  [{ oneOf: [{ type: "string" }, { type: "integer" }] }, { "x-kubernetes-int-or-string": true }],
  [{ type: "integer", default: "three" }, { type: "integer" }],
  [
    { type: "object", $ref: "#/a" },
    { type: "object", [PRESERVE]: true },
  ],
  [{ type: ["string", "null"] }, { type: "string", nullable: true }],
])("makes the schema %j acceptable", async (size, expected) => {
  const { live } = await fixed(
    repairOf({ "crds/crd.yaml": crd("Widget", { fields: { size } }) }),
    "invalid-crd",
    "repair-crd",
  );
  expect(
    live("CustomResourceDefinition").spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.size,
  ).toEqual(expected);
});

it("leaves one storage version", async () => {
  const chart = { "crds/crd.yaml": crd("Widget", { versions: [version("v1beta1"), version("v1")] }) };
  const { live } = await fixed(repairOf(chart), "invalid-crd", "repair-crd");
  expect(live("CustomResourceDefinition").status.storedVersions).toEqual(["v1"]);
});

it("mends the rendered CRD where values hold the schema", async () => {
  const template = yamlOf(crd("Widget", { fields: "FIELDS" })).replace(
    "FIELDS",
    "{{ toJson .Values.fields }}",
  );
  const chart = { "values.yaml": "fields: { size: { minimum: 1 } }\n", "templates/crd.yaml": template };
  const { files } = await fixed(repairOf(chart), "invalid-crd", "repair-crd");
  expect(files["crds/crd.yaml"]).toContain('"type": "number"');
});

it.each([
  ["under validation", ({ schema, ...rest }) => ({ ...rest, validation: schema })],
  ["without schema", ({ schema, ...rest }) => ({ ...rest, ...schema })],
  ["without openAPIV3Schema", ({ schema, ...rest }) => ({ ...rest, schema: schema.openAPIV3Schema })],
])("puts back a schema that stands %s", async (_, misplace) => {
  const chart = { "crds/crd.yaml": crd("Widget", { versions: [misplace(version("v1"))] }) };
  expect((await fixed(repairOf(chart), "invalid-crd", "repair-crd")).files["crds/crd.yaml"]).toBe(
    yamlOf(crd("Widget")),
  );
});

it("converts JSON, which stays JSON", async () => {
  const beta = parse(
    BETA.replace("size: { type: integer }", "size: { oneOf: [{ type: string }, { type: integer }] }"),
  );
  const { files } = await fixed(
    repairOf({ "crds/crd.json": JSON.stringify(beta, null, 2) }),
    "removed-api",
    "repair-crd",
  );
  expect(JSON.parse(files["crds/crd.json"]).spec.versions).toHaveLength(1);
});
