import { expect, test } from "vitest";
import { cluster, CRD, crd, STRING, version, WIDGET, widget } from "./testing/widgets.ts";

const named = (apiVersion, kind, more = {}, name = "main") => ({
  apiVersion,
  kind,
  metadata: { name },
  ...more,
});

test("a CRD serves the versions that it marks as served, and only in its own copy of the cluster", async () => {
  const { server, create } = cluster();
  const before = server.clone();
  await create(
    crd(STRING, { versions: [version("v1"), version("v2", STRING, { served: false, storage: false })] }),
  );
  expect(server.apiVersions().filter((api) => api.startsWith("example"))).toEqual([
    "example.com/v1",
    "example.com/v1/Widget",
  ]);
  expect(before.resolve("example.com/v1", "Widget")).toBeUndefined();
});

test("an object cannot be created twice", async () => {
  expect((await cluster([crd()]).create(crd())).refusal.message).toBe(
    'customresourcedefinitions.apiextensions.k8s.io "widgets.example.com" already exists',
  );
});

test("a namespace must exist, unless the kind is cluster-scoped", async () => {
  const sent = widget({}, { namespace: "shop" });
  expect((await cluster([crd()]).create(sent)).refusal.message).toBe('namespaces "shop" not found');
  const { server, create } = cluster([crd(undefined, { scope: "Cluster" })]);
  await create(sent);
  expect(server.get(WIDGET).metadata).toEqual({ name: "main" });
});

test("a CRD takes its objects with it, and a Namespace its content", async () => {
  const { server } = cluster([crd(), widget(), widget({}, { namespace: "shop" })]);
  const kinds = async (ref) => (await server.clone().delete(ref)).removed.map((each) => each.ref.kind);
  expect(await kinds(CRD)).toEqual(["CustomResourceDefinition", "Widget", "Widget"]);
  expect(await kinds({ apiVersion: "v1", kind: "Namespace", namespace: "", name: "shop" })).toEqual([
    "Namespace",
    "Widget",
  ]);
});

test("a seeded object implies its kind, and an assumed group all of its kinds", () => {
  const { server } = cluster([widget()]);
  server.assume("other.io/v1");
  expect(server.resolve("example.com/v1", "Widget").by).toBe("assumption");
  expect(server.resolve("example.com/v1", "Gadget")).toBeUndefined();
  expect(server.resolve("other.io/v1", "Policy").plural).toBe("policies");
});

test("a seeded manifest that only adds an annotation leaves the rest", async () => {
  const { server, create } = cluster();
  await create(crd());
  server.seed(
    [{ ...named(CRD.apiVersion, CRD.kind), metadata: { name: CRD.name, annotations: { a: "b" } } }],
    "default",
  );
  expect(server.crdFor("example.com", "Widget")).toMatchObject({
    metadata: { annotations: { a: "b" } },
    spec: crd().spec,
  });
});

test.each([
  [named("v1", "ConfigMap", {}, ""), "metadata.name: Required value: name or generateName is required"],
  [named("v1", "Service", {}, "1st"), "a DNS-1035 label"],
  [
    named("v1", "ConfigMap", { data: { a: 1 } }),
    "cannot unmarshal number into Go struct field ConfigMap.data of type string",
  ],
  [
    named("v1", "Secret", { stringData: { a: "x".repeat(1_048_577) } }),
    "data: Too long: may not be more than 1048576 bytes",
  ],
])("built-in object %# is refused", async (sent, words) => {
  expect((await cluster().create(sent)).refusal.message).toContain(words);
});
