import { expect, test } from "vitest";
import { completeReport } from "../../analysis/complete.ts";
import { check } from "../../analysis/testing/check.ts";
import { crd, resource } from "../../deployment/testing/manifests.ts";
import { Bundle } from "../../fixes/output/attachments.ts";
import { scriptLines } from "../../fixes/commands/shell.ts";

const chart = { "templates/all.yaml": [crd("Lamp"), resource("Lamp")] };

async function script(flags, previous?) {
  const { deployment } = await check(chart, { flags, previous });
  const procedure = { before: [], deployment, after: [] };
  return scriptLines(procedure, new Bundle(deployment.source, deployment.helm));
}

test.each([
  "--reset-then-reuse-values",
  "--force-replace",
  "--server-side=true",
  "--create-namespace",
  "--wait=legacy",
  "--cleanup-on-fail",
  "--timeout 10m",
  "--description 'a; b'",
  "--post-renderer ./patch.sh",
  "--labels team=shop",
])("an upgrade keeps %s", async (flag) => {
  expect(await script(flag, chart)).toEqual([`helm upgrade demo ./shop-1.0.0.tgz --namespace demo ${flag}`]);
});

test("upgrade --install stays one, with the flags of an upgrade", async () => {
  expect(await script("helm upgrade --install demo . --reuse-values --history-max 3")).toEqual([
    "helm upgrade demo ./shop-1.0.0.tgz --namespace demo --create-namespace --reuse-values --install --history-max 3",
  ]);
});

test("kubectl reaches the cluster that Helm does, and a credential comes from the environment", async () => {
  const [kubectl, helm] = await script("--kube-context east --kube-token swordfish");
  expect(kubectl).toBe('kubectl() { command kubectl --context east --token "${HELM_KUBE_TOKEN:?}" "$@"; }');
  expect(helm).toContain('--kube-context east --kube-token "${HELM_KUBE_TOKEN:?}"');
});

test("a flag that would fetch another chart is left out, and named", async () => {
  const [remark, helm] = await script("--repo https://charts.acme.test");
  expect(remark).toMatch(/^# Left out.*--repo$/);
  expect(helm).not.toContain("--repo");
});

test("a report holds no private value of a flag", async () => {
  const names = ["password", "username", "kube-token", "kube-context", "kubeconfig", "repo", "description"];
  const flags = `${names.map((name) => `--${name} swordfish`).join(" ")} --timeout 10m`;
  const text = JSON.stringify(await completeReport(await check(chart, { flags })));
  expect(text).toContain("--timeout 10m");
  expect(text).toContain("HELM_KUBE_CONTEXT");
  expect(text).not.toContain("swordfish");
});
