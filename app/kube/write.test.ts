import { expect, test } from "vitest";
import { cluster, crd, INTEGER, object, ruled, STRING, version, widget } from "./testing/widgets.ts";

const configMap = (metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "a", ...metadata },
});
const said = async (write) => (await write).refusal?.message;
const owner = { apiVersion: "v1", kind: "Secret", name: "a", uid: "1" };
const DELETED = { uid: "1", deletionTimestamp: "2025-01-01T00:00:00Z" };

test.each([
  [{ finalizers: ["cleanup"] }, 'finalizers[0]: Invalid value: "cleanup": name is neither a standard'],
  [{ finalizers: ["a b/c"] }, 'finalizers: Invalid value: "a b/c": prefix part'],
  [{ finalizers: ["orphan", "foregroundDeletion"] }, "cannot be both set"],
  [{ ownerReferences: [{ ...owner, uid: "" }] }, 'ownerReferences.uid: Invalid value: "": must not be empty'],
  [{ ownerReferences: [{ ...owner, apiVersion: "a/b/c" }] }, "version must not be empty"],
  [
    {
      ownerReferences: [
        { ...owner, controller: true },
        { ...owner, uid: "2", controller: true },
      ],
    },
    "Only one reference",
  ],
  [{ generation: -1 }, "metadata.generation: Invalid value: -1: must be greater than or equal to 0"],
  [{ generateName: "Bad_" }, 'generateName: Invalid value: "Bad_"'],
])("the metadata %j is refused", async (metadata, words) => {
  expect(await said(cluster().create(configMap(metadata)))).toContain(words);
});

test("a custom resource gets a generation of the server's", async () => {
  expect(await said(cluster([crd()]).create(widget({}, { generation: -1 })))).toBeUndefined();
});

test.each([
  ["yesterday", 'cannot parse "yesterday" as "2006"'],
  [5, "cannot unmarshal number into Go struct field ObjectMeta.metadata.creationTimestamp of type string"],
])("the client refuses the creationTimestamp %j, of any kind", (creationTimestamp, words) => {
  expect(cluster([crd()]).server.checkOnClient(widget({}, { creationTimestamp })).message).toContain(words);
});

test.each(["2025-01-01T00:00:00Z", null])("the creationTimestamp %j passes", (creationTimestamp) => {
  expect(cluster([crd()]).server.checkOnClient(widget({}, { creationTimestamp }))).toBeUndefined();
});

test("a custom resource's finalizer needs no domain", async () => {
  expect(await said(cluster([crd()]).create(widget({}, { finalizers: ["cleanup"] })))).toBeUndefined();
});

test("a generateName does for a creation, but not for an apply or a deletion", async () => {
  const { server, create, apply } = cluster();
  const nameless = configMap({ name: "", generateName: "job-" });
  expect(await said(apply(nameless))).toBe("resource name may not be empty");
  expect((await server.delete({ ...nameless, namespace: "default", name: "" })).refusal.reason).toBe(
    "unnamed",
  );
  expect(await said(create(nameless))).toBeUndefined();
});

test.each([
  [{ uid: "1" }, "uid mismatch", "metadata.uid: Invalid value"],
  [{ resourceVersion: "12" }, "passes", "the object has been modified"],
  [{ managedFields: [] }, "managedFields must be nil", "passes"],
])(
  "an exported %j passes a creation, and may fail an apply or a patch",
  async (metadata, applied, patched) => {
    const exported = configMap(metadata);
    const { create, patch } = cluster();
    expect(await said(create(exported))).toBeUndefined();
    expect((await said(cluster().apply(exported))) ?? "passes").toContain(applied);
    expect((await said(patch(exported, { original: exported }))) ?? "passes").toContain(patched);
  },
);

test("the uid and resourceVersion of the dumped object itself pass", async () => {
  const exported = configMap({ uid: "1", resourceVersion: "12" });
  expect(await said(cluster([exported]).apply(exported))).toBeUndefined();
});

test("a terminating CRD takes no new resource, though one that exists can change", async () => {
  const { apply } = cluster([{ ...crd(), metadata: { ...crd().metadata, ...DELETED } }, widget()]);
  expect(await said(apply(crd()))).toBeUndefined();
  expect(await said(apply(widget({ size: 1 })))).toBeUndefined();
  expect(await said(apply(widget({}, { name: "new" })))).toContain(
    "custom resource definition is terminating",
  );
});

test("a terminating namespace takes nothing new", async () => {
  const { create } = cluster([
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "default", ...DELETED } },
  ]);
  expect(await said(create(configMap()))).toContain("namespace default because it is being terminated");
});

test.each([
  [1_570_000, "passes"],
  [1_580_000, "etcdserver: request is too large"],
  [2_200_000, "trying to send message larger than max"],
  [3_200_000, "Request entity too large: limit is 3145728"],
])("a resource of %i bytes: %s", async (bytes, words) => {
  const { create } = cluster([crd(object({ text: STRING }))]);
  expect((await said(create(widget({ text: "x".repeat(bytes) })))) ?? "passes").toContain(words);
});

test("a schema that all versions share counts once", async () => {
  const large = (letter) => object({}, { description: letter.repeat(1_000_000) });
  const of = (a, b) =>
    crd(undefined, { versions: [version("v1", large(a)), version("v2", large(b), { storage: false })] });
  expect(await said(cluster().create(of("a", "a")))).toBeUndefined();
  expect(await said(cluster().create(of("a", "b")))).toBe("etcdserver: request is too large");
});

test("replicas under a scale subresource may not be negative", async () => {
  const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
  const { create } = cluster([
    crd(undefined, { versions: [version("v1", undefined, { subresources: { scale } })] }),
  ]);
  expect(await said(create(widget({ size: -1 })))).toContain(
    ".spec.size: Invalid value: -1: should be a non-negative",
  );
  expect(await said(create(widget({ size: 0 })))).toBeUndefined();
});

test.each([
  [{ fieldPath: ".size" }, "passes"],
  [{ fieldPath: "['size']" }, "passes"],
  [{ fieldPath: "size" }, "must be a valid path"],
  [{ fieldPath: ".count" }, "must be a valid path"],
  [
    { rule: "true &&\ntrue", messageExpression: "'no'" },
    "message must be specified if rule contains line breaks",
  ],
])("a rule with %j: %s", async (more, words) => {
  const definition = crd(ruled(object({ size: INTEGER }), "true", more));
  expect((await said(cluster().create(definition))) ?? "passes").toContain(words);
});

test("a conversion webhook lists each review version once", async () => {
  const webhook = { clientConfig: { url: "https://example.com" }, conversionReviewVersions: ["v1", "v1"] };
  const definition = crd(undefined, { conversion: { strategy: "Webhook", webhook } });
  expect(await said(cluster().create(definition))).toContain('[1]: Invalid value: "v1": duplicate version');
});
