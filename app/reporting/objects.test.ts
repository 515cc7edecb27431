import { expect, test } from "vitest";
import {
  GROUP,
  clusterRole,
  configMap,
  crd,
  hook,
  operator,
  resource,
  webhook,
} from "../deployment/testing/manifests.ts";
import { reportOn } from "../analysis/testing/check.ts";

const binding = {
  apiVersion: "rbac.authorization.k8s.io/v1",
  kind: "ClusterRoleBinding",
  metadata: { name: "operator" },
  roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "operator" },
  subjects: [{ kind: "ServiceAccount", name: "operator", namespace: "demo" }],
};
const may = (...verbs) => ({ apiGroups: [GROUP], resources: ["lamps"], verbs });

async function objectsWith(...more) {
  const [deployment, service] = operator();
  deployment.spec.template.spec.serviceAccountName = "operator";
  const { objects } = await reportOn({
    "crds/lamps.yaml": crd("Lamp"),
    "templates/all.yaml": [deployment, service, binding, resource("Lamp"), more],
  });
  return Object.fromEntries(objects.map((object) => [object.kind, object]));
}

test("a workload operates a group that it may watch, and not one that it may only get", async () => {
  expect((await objectsWith(clusterRole(may("watch", "patch")))).Deployment.operates).toEqual([GROUP]);
  expect((await objectsWith(clusterRole(may("get", "patch")))).Deployment.operates).toBeUndefined();
});

test("a workload that only watches is no operator beside one that also writes", async () => {
  const asWriter = (object) => JSON.parse(JSON.stringify(object).replaceAll('"operator"', '"writer"'));
  const writer = { ...operator()[0], kind: "DaemonSet" };
  writer.spec.template.spec.serviceAccountName = "operator";
  const others = [writer, binding, clusterRole(may("watch", "update"))].map(asWriter);
  const { Deployment, DaemonSet } = await objectsWith(clusterRole(may("watch")), ...others);
  expect([Deployment.operates, DaemonSet.operates]).toEqual([undefined, [GROUP]]);
});

test("rights reach an operator through an aggregated ClusterRole", async () => {
  const labels = { part: "operator" };
  const whole = { ...clusterRole(), aggregationRule: { clusterRoleSelectors: [{ matchLabels: labels }] } };
  const part = { ...clusterRole(may("*")), metadata: { name: "part", labels } };
  expect((await objectsWith(whole, part)).Deployment.operates).toEqual([GROUP]);
});

test("a webhook names the workload behind it, and only the kinds that it would be called for", async () => {
  const guardWith = async (...given) => (await objectsWith(webhook(...given))).ValidatingWebhookConfiguration;
  expect(await guardWith(["lamps"])).toMatchObject({
    backend: "Deployment/operator",
    admits: [`${GROUP}/v1/Lamp`],
  });
  expect((await guardWith(["desks"])).admits).toBeUndefined();
  expect(
    (await guardWith(["lamps"], { objectSelector: { matchLabels: { a: "b" } } })).admits,
  ).toBeUndefined();
});

test("a failure part-way leaves behind what was created, unless Helm undoes it", async () => {
  const chart = {
    "crds/lamps.yaml": crd("Lamp"),
    "templates/all.yaml": [configMap(), resource("Lamp", { spec: { size: "big" } })],
  };
  const left = async (flags) =>
    (await reportOn(chart, { flags })).objects.filter((each) => each.leftBehind).map(({ kind }) => kind);
  expect(await left("")).toEqual(["CustomResourceDefinition", "ConfigMap"]);
  expect(await left("--atomic")).toEqual(["CustomResourceDefinition"]);
});

test("a hook of two events counts once", async () => {
  const report = await reportOn({
    "templates/a.yaml": configMap("twice", { annotations: hook("pre-install,post-install") }),
  });
  expect(report.outcome.headline).toBe("Installs cleanly: 1 object");
});
