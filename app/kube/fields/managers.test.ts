import { describe, expect, test } from "vitest";
import {
  cluster,
  CRD,
  crd,
  INTEGER,
  list,
  object,
  STRING,
  version,
  WIDGET,
  widget,
} from "../testing/widgets.ts";

const SCHEMA = object({
  a: INTEGER,
  b: INTEGER,
  ports: list(object({ name: STRING, port: INTEGER }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["name"],
  }),
});

describe("server-side apply", () => {
  test("shares a field that another manager set to the same value", async () => {
    const { server, apply } = cluster([crd()]);
    expect((await apply(crd())).refusal).toBeUndefined();
    expect(server.managersOf(CRD)).toEqual(["kubectl", "helm"]);
  });

  test("conflicts on one that differs, unless forced", async () => {
    const { apply } = cluster([crd()]);
    expect((await apply(crd(STRING))).refusal).toMatchObject({
      message: 'Apply failed with 1 conflict: conflict with "kubectl": .spec.versions',
      fields: [{ path: ["spec", "versions"] }],
      managers: ["kubectl"],
    });
    expect((await apply(crd(STRING), { forceConflicts: true })).refusal).toBeUndefined();
    expect((await apply(crd())).refusal).toBeUndefined();
  });

  test("conflicts even on an identical CRD, if the server dropped an empty value from it", async () => {
    const sent = crd({ ...STRING, nullable: false });
    expect((await cluster([sent]).apply(sent)).refusal.reason).toBe("field-conflict");
  });

  test("conflicts with what the same name wrote by create", async () => {
    const { create, apply } = cluster();
    await create(crd());
    expect((await apply(crd(STRING))).refusal.message).toContain(
      'conflict with "helm" using apiextensions.k8s.io/v1',
    );
  });

  test("owns the items of a map list one by one", async () => {
    const { server, apply } = cluster([crd(SCHEMA), widget({ ports: [{ name: "a", port: 1 }] })]);
    await apply(widget({ ports: [{ name: "b", port: 2 }] }));
    expect(server.get(WIDGET).spec.ports).toHaveLength(2);
    expect((await apply(widget({ ports: [{ name: "a", port: 2 }] }))).refusal.message).toContain(
      '.spec.ports[name="a"].port',
    );
  });

  test("takes the defaults away with an item that is let go", async () => {
    const { server, apply } = cluster([
      crd({ ...SCHEMA.properties.ports, items: object({ name: STRING, port: { ...INTEGER, default: 80 } }) }),
    ]);
    await apply(widget([{ name: "a" }, { name: "b" }]));
    await apply(widget([{ name: "b" }]));
    expect(server.get(WIDGET).spec).toEqual([{ name: "b", port: 80 }]);
  });

  test("turns a map that it empties into a null, which the schema refuses", async () => {
    const { apply } = cluster([crd(SCHEMA)]);
    await apply(widget({ a: 1 }));
    expect((await apply(widget({}))).refusal.message).toContain(
      'spec in body must be of type object: "null"',
    );
  });

  test("cannot move a resource to a version with fields that the last applied one lacks", async () => {
    const { apply } = cluster([
      crd(SCHEMA, { versions: [version("v1"), version("v2", SCHEMA, { storage: false })] }),
    ]);
    await apply(widget());
    expect((await apply(widget({ a: 1 }, {}, "example.com/v2"))).refusal.message).toBe(
      "failed to prune fields: failed to convert merged object to last applied version: .spec.a: field not declared in schema",
    );
  });

  test("removes what its manager lets go, unless another has it too", async () => {
    const { server, apply } = cluster([crd(SCHEMA), widget({ a: 1 })]);
    await apply(widget({ a: 1, b: 2 }));
    await apply(widget({}));
    expect(server.get(WIDGET).spec).toEqual({ a: 1 });
  });
});

describe("a client-side patch", () => {
  test("of a custom resource leaves drift alone, unless the resource is being adopted", async () => {
    const { server, patch } = cluster([crd(SCHEMA), widget({ a: 9, b: 1 })]);
    await patch(widget({ a: 1 }), { original: widget({ a: 1, b: 1 }) });
    expect(server.get(WIDGET).spec).toEqual({ a: 9 });
    const adopted = widget({ a: 1 });
    await patch(adopted, { original: adopted });
    expect(server.get(WIDGET).spec).toEqual({ a: 1 });
  });

  test("of a CRD corrects drift, and keeps what others added", async () => {
    const { server, patch } = cluster([
      { ...crd(STRING), metadata: { name: CRD.name, annotations: { a: "b" } } },
    ]);
    await patch(crd(), { original: crd() });
    expect(server.get(CRD)).toMatchObject({ metadata: { annotations: { a: "b" } }, spec: crd().spec });
  });
});

describe("a kubectl dump", () => {
  const dump = (more) => ({
    ...crd(),
    metadata: { name: CRD.name, uid: "1", ...more },
    status: { storedVersions: ["v0", "v1"] },
  });
  const reasonOver = async (more) =>
    (await cluster([{ ...dump(more), status: {} }]).apply(crd(STRING))).refusal?.managers;

  test("keeps its stored versions", () => {
    expect(cluster([dump()]).server.get(CRD).status.storedVersions).toEqual(["v0", "v1"]);
  });

  test("has the managers that it lists or shows, and no others", async () => {
    const managedFields = [
      { manager: "argocd", operation: "Apply", fieldsV1: { "f:spec": { ".": {}, "f:versions": {} } } },
    ];
    const annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}" };
    expect(await reasonOver({ managedFields })).toEqual(["argocd"]);
    expect(await reasonOver({ annotations })).toEqual(["kubectl-client-side-apply"]);
    expect(await reasonOver({})).toBeUndefined();
  });
});
