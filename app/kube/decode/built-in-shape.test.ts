// The verdicts and words here are those of real servers: 1.34 unless a test names another.
import { expect, test } from "vitest";
import { builtInKinds } from "../built-in.ts";
import { cluster } from "../testing/widgets.ts";
import { builtInShape } from "./built-in-shape.ts";

function deployment(container = {}, pod = {}, rest = {}) {
  const spec = { containers: [{ name: "c", image: "i", ...container }], ...pod };
  const template = { metadata: { labels: { a: "b" }, creationTimestamp: null }, spec };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web", creationTimestamp: null },
    spec: { selector: { matchLabels: { a: "b" } }, template },
    ...rest,
  };
}

const core = (kind, rest) => ({ apiVersion: "v1", kind, metadata: { name: "web" }, ...rest });
const memory = (value) => deployment({ resources: { limits: { memory: value } } });
const probe = (port) => deployment({ livenessProbe: { tcpSocket: { port } } });
const ports = (...list) => deployment({ ports: list });
const WEB = { apiVersion: "apps/v1", kind: "Deployment", namespace: "default", name: "web" };
const CONTAINER = '.spec.template.spec.containers[name="c"]';

test("apply refuses a misplaced field", async () => {
  const { refusal } = await cluster().apply(deployment({ securityContext: { fsGroup: 1 } }));
  expect(refusal).toMatchObject({
    reason: "unknown-field",
    message: `failed to create typed patch object (default/web; apps/v1, Kind=Deployment): ${CONTAINER}.securityContext.fsGroup: field not declared in schema`,
    fields: [{ path: ["spec", "template", "spec", "containers", 0, "securityContext", "fsGroup"] }],
  });
});

test("create drops a misspelt field", async () => {
  const { server, create } = cluster();
  const { refusal, dropped } = await create(deployment({ imagePullPolice: "Always" }));
  expect(refusal).toBeUndefined();
  expect(dropped.map(({ message }) => message)).toEqual([
    'unknown field "spec.template.spec.containers[0].imagePullPolice"',
  ]);
  expect(server.get(WEB).spec.template.spec.containers[0]).not.toHaveProperty("imagePullPolice");
});

test.each([
  [
    deployment({ env: [{ name: "A", value: 1 }] }),
    `${CONTAINER}.env[name="A"].value: expected string, got &value.valueUnstructured{Value:1}`,
    "json: cannot unmarshal number into Go struct field EnvVar.spec.template.spec.containers.env.value of type string",
  ],
  [
    core("Service", { spec: { ports: [{ port: "80" }] } }),
    '.spec.ports[port="80",protocol="TCP"].port: expected numeric (int or float), got string',
    "json: cannot unmarshal string into Go struct field ServicePort.spec.ports.port of type int32",
  ],
  [deployment({ env: {} }), `${CONTAINER}.env: expected list, got &{map[]}`, "of type []v1.EnvVar"],
  [
    deployment({}, { imagePullSecrets: ["a"] }),
    "Deployment): .spec.template.spec.imagePullSecrets: element 0: associative list with keys may not have non-map elements",
    "of type v1.LocalObjectReference",
  ],
  [ports({ containerPort: 80.5 }), "cannot convert float64 to int32", "cannot unmarshal number 80.5"],
  [probe(true), "cannot unmarshal bool into Go value of type int32", "cannot unmarshal bool into Go struct"],
  [memory("512MB"), "quantities must match", "quantities must match"],
  [memory(""), "quantities must match", "quantities must match"],
  [memory("1K"), "unable to parse quantity's suffix", "unable to parse quantity's suffix"],
  [
    core("Secret", { data: { a: "x y" } }),
    "from json: illegal base64 data at input byte 1",
    "illegal base64",
  ],
  [
    core("Secret", { stringData: { a: 1 } }),
    ".stringData.a: expected string",
    "Secret.stringData of type string",
  ],
  [deployment({}, {}, { status: { replicas: "1" } }), ".status.replicas: expected numeric", "of type int32"],
  [
    deployment({}, { volumes: [{ name: "a" }, { name: "a" }] }),
    '.volumes: duplicate entries for key [name="a"]',
    'spec.template.spec.volumes[1].name: Duplicate value: "a"',
  ],
  [
    core("Service", { spec: { ports: [{ port: 80 }, { port: 80, protocol: "TCP" }] } }),
    '.spec.ports: duplicate entries for key [port=80,protocol="TCP"]',
    "spec.ports[1]: Duplicate value",
  ],
])("apply and create both refuse, each in its own words: %#", async (object, byApply, byCreate) => {
  const refused = (words) => ({ reason: "invalid-built-in", message: expect.stringContaining(words) });
  expect((await cluster().apply(object)).refusal).toMatchObject(refused(byApply));
  expect((await cluster().create(object)).refusal).toMatchObject(refused(byCreate));
});

test.each([
  [deployment({ env: [{ name: "A" }, { name: "A" }] }), 'duplicate entries for key [name="A"]'],
  [ports({ containerPort: 80 }, { containerPort: 80, protocol: "TCP" }), "duplicate entries for key"],
  [deployment({ stray: null }), "field not declared in schema"],
])("only apply refuses: %#", async (object, words) => {
  expect((await cluster().apply(object)).refusal.message).toContain(words);
  expect((await cluster().create(object)).refusal).toBeUndefined();
});

test("only create refuses an integer that is too large", async () => {
  const object = ports({ containerPort: 2 ** 32 + 80 });
  expect((await cluster().apply(object)).refusal).toBeUndefined();
  expect((await cluster().create(object)).refusal.message).toContain("cannot unmarshal number 4294967376");
});

test.each([
  ...[1, 0.5, "1e3", " 1Gi ", ".5", "1E", null].map(memory),
  ...[80, "http"].map(probe),
  deployment({ env: null, args: ["a", "a", null] }, { terminationGracePeriodSeconds: 1e6 }, { status: {} }),
  deployment({}, { imagePullSecrets: [{}], tolerations: [{ operator: "Exists" }, { operator: "Exists" }] }),
  ports({ containerPort: 80 }, { containerPort: 80, protocol: "UDP" }),
  ports({ containerPort: 80 }, { containerPort: 80, protocol: null }),
  core("Secret", { stringData: { a: "x y" }, data: { b: null, c: "", d: "YWJj\nYWJj\n" } }),
  core("ServiceAccount", { imagePullSecrets: [{ name: "a" }, { name: "a" }] }),
  { ...core("ControllerRevision", { revision: 1, data: { x: [{ y: 1 }] } }), apiVersion: "apps/v1" },
])("odd but healthy: %#", async (object) => {
  for (const method of ["apply", "create"])
    expect(await cluster()[method](object)).toEqual({ dropped: [], unchecked: [], broken: [] });
});

test.each([
  ["1.24", { hostUsers: true }, "unknown-field"],
  ["1.25", { hostUsers: true }, undefined],
  ["1.25", { schedulingGates: [] }, "unknown-field"],
  ["1.26", { schedulingGates: [] }, undefined], // There is no record of 1.26, and 1.29 has the field.
  ["1.34", { fieldOfTheFuture: 1 }, "unknown-field"],
  ["1.37", { fieldOfTheFuture: 1 }, undefined],
  ["1.37", { hostUsers: "yes" }, "invalid-built-in"],
])("a field belongs to some versions, and to those in doubt: %s %j", async (version, pod, reason) => {
  expect((await cluster([], version).apply(deployment({}, pod))).refusal?.reason).toBe(reason);
});

test.each([
  [
    deployment({ foo: 1 }),
    'ValidationError(Deployment.spec.template.spec.containers[0]): unknown field "foo" in io.k8s.api.core.v1.Container',
  ],
  [
    ports({ containerPort: "80" }),
    'invalid type for io.k8s.api.core.v1.ContainerPort.containerPort: got "string", expected "integer"',
  ],
  [deployment({ env: [{ value: "1" }] }), 'missing required field "name" in io.k8s.api.core.v1.EnvVar'],
  [core("ConfigMap", { data: { a: null } }), 'unknown object type "nil" in ConfigMap.data.a'],
])("the client refuses it for 1.21, and leaves it to a newer server: %#", (object, words) => {
  expect(cluster([], "1.21").server.checkOnClient(object).message).toContain(words);
  expect(cluster().server.checkOnClient(object)).toBeUndefined();
});

test("the client lets through any scalar for a string, and a null for an unknown field", () => {
  const object = deployment({ env: [{ name: "A", value: 1 }], stray: null });
  expect(cluster([], "1.21").server.checkOnClient(object)).toBeUndefined();
});

test.each([16, 21, 27, 34])("every kind of 1.%i has a type, with no row missing", (minor) => {
  const kinds = builtInKinds(minor).filter(
    ({ scope, kind }) => scope !== "subresource" && kind !== "CustomResourceDefinition",
  );
  const shapes = new Set(kinds.map(({ apiVersion, kind }) => builtInShape(apiVersion, kind, minor)));
  for (const shape of shapes)
    for (const inner of shape.fields?.values() ?? (shape.element ? [shape.element] : [])) shapes.add(inner);
  expect([...shapes].filter(({ fields }) => fields?.size === 0).map(({ model }) => model)).toEqual([]);
});

test("1.34 validates the pod of a StatefulSet", async () => {
  const object = deployment({}, { volumes: [{ name: "a" }, { name: "a" }] }, { kind: "StatefulSet" });
  expect((await cluster().create(object)).refusal.message).toContain('volumes[1].name: Duplicate value: "a"');
});
