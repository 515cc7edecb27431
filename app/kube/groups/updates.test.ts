import { expect, test } from "vitest";
import { cluster } from "../testing/widgets.ts";
import { claim, deployment, job, named, pod, service, statefulSet } from "../testing/workloads.ts";

async function change(before, after, method = "apply") {
  const server = cluster();
  expect((await server[method === "apply" ? "apply" : "create"](before)).refusal).toBeUndefined();
  return (await server[method](after, { original: before })).refusal;
}

const jobWith = (fields, rest = {}, spec = {}) => job(spec, pod(fields, { restartPolicy: "Never", ...rest }));
const sized = (storage) => ({ resources: { requests: { storage } } });
const withClaim = (storage) =>
  statefulSet({ volumeClaimTemplates: [{ metadata: { name: "data" }, spec: claim(sized(storage)).spec }] });
const secret = (fields) => named("v1", "Secret", fields);
const bound = (name) =>
  named("rbac.authorization.k8s.io/v1", "RoleBinding", { roleRef: { kind: "Role", name } });
const storageClass = (type) =>
  named("storage.k8s.io/v1", "StorageClass", { provisioner: "a", parameters: { type } });
const SELECTOR = { selector: { matchExpressions: [{ key: "app", operator: "Exists" }] } };

test.each([
  ["spec.selector: Invalid value", deployment(), deployment(SELECTOR)],
  ["updates to statefulset spec for fields other than", withClaim("8Gi"), withClaim("16Gi")],
  ["spec.template: Invalid value", jobWith({}), jobWith({ image: "web:2" })],
  ["spec.template: Invalid value", jobWith({}), jobWith({ securityContext: { runAsNonRoot: false } })],
  ["may not change once set", service(), service({ clusterIP: "None" })],
  ["field can not be less than status.capacity", claim(sized("5Gi")), claim(sized("1Gi"))],
  ["spec is immutable after creation", claim({ storageClassName: "a" }), claim({ storageClassName: "b" })],
  ["type: Invalid value", secret({}), secret({ type: "example.com/token" })],
  [
    "when `immutable` is set",
    secret({ immutable: true }),
    secret({ immutable: true, stringData: { a: "b" } }),
  ],
  ["cannot change roleRef", bound("a"), bound("b")],
  ["updates to parameters are forbidden.", storageClass("gp2"), storageClass("gp3")],
])("a change is refused, however it is sent: %s", async (words, before, after) => {
  for (const method of ["apply", "patch"])
    expect(await change(before, after, method)).toMatchObject({
      reason: "immutable-field",
      message: expect.stringContaining(words),
    });
});

test.each([
  [
    "a quantity spelt another way",
    jobWith({ resources: { limits: { memory: "1024Mi" } } }),
    jobWith({ resources: { limits: { memory: "1Gi" } } }),
  ],
  [
    "defaults spelt out",
    jobWith({}),
    jobWith({ imagePullPolicy: "IfNotPresent", tty: false, resources: {} }, { dnsPolicy: "ClusterFirst" }),
  ],
  [
    "the placement of a suspended Job",
    jobWith({}, {}, { suspend: true }),
    jobWith({}, { nodeSelector: { a: "b" } }, { suspend: true }),
  ],
  ["a claim template of the same size", withClaim("1Gi"), withClaim("1024Mi")],
  ["a claim that grows", claim(sized("1Gi")), claim(sized("5Gi"))],
  [
    "the same data as text",
    secret({ immutable: true, data: { a: "Yg==" } }),
    secret({ immutable: true, type: "Opaque", stringData: { a: "b" } }),
  ],
  ["a Service that stops asking to be headless", service({ clusterIP: "None" }), service()],
  ["a load balancer made internal", service({ type: "LoadBalancer" }), service({ type: "ClusterIP" })],
])("%s is no refused change", async (_, before, after) => {
  for (const method of ["apply", "patch"]) expect(await change(before, after, method)).toBeUndefined();
});

test("a default outlives an apply that changes the strategy, and a patch drops it", async () => {
  const recreate = deployment({ strategy: { type: "Recreate" } });
  expect((await change(deployment(), recreate)).message).toContain(
    "may not be specified when strategy `type` is 'Recreate'",
  );
  expect(await change(deployment(), recreate, "patch")).toBeUndefined();
});

test("an object that is also wrong in itself is invalid, and not merely changed", async () => {
  expect((await change(deployment(), deployment({ ...SELECTOR, replicas: -1 }))).reason).toBe(
    "invalid-built-in",
  );
});

test("a claim that a dump shows as unbound cannot grow", async () => {
  const pending = { ...claim(), metadata: { name: "web", uid: "1" }, status: { phase: "Pending" } };
  expect((await cluster([pending]).apply(claim(sized("5Gi")))).refusal.reason).toBe("immutable-field");
});

test("an update may keep a fault that the stored object has", async () => {
  const faulty = (replicas) => statefulSet({ replicas }, pod({ image: "" }));
  expect((await cluster([faulty(1)]).patch(faulty(2))).refusal).toBeUndefined();
});
