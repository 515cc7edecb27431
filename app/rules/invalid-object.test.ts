import { expect, test } from "vitest";
import { alarms, reportOn } from "../analysis/testing/check.ts";
import { hook } from "../deployment/testing/manifests.ts";

const RESTRICTED = {
  apiVersion: "v1",
  kind: "Namespace",
  metadata: { name: "demo", labels: { "pod-security.kubernetes.io/enforce": "restricted" } },
};
const template = (more) => ({
  metadata: { labels: { app: "a" } },
  spec: { containers: [{ name: "a", image: "a" }], ...more },
});
const web = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: { selector: { matchLabels: { app: "a" } }, template: template() },
};
const job = (metadata) => ({
  apiVersion: "batch/v1",
  kind: "Job",
  metadata: { name: "once", ...metadata },
  spec: { template: template({ restartPolicy: "Never" }) },
});
const chart = (object) => ({ "templates/all.yaml": object });

test.each([
  ["a Deployment", web, "", "warning"],
  ["a Deployment", web, "--wait", "error"],
  ["a Job", job(), "--wait", "warning"],
  ["a Job", job(), "--wait --wait-for-jobs", "error"],
  ["a hook Job", job({ annotations: hook("pre-install") }), "", "error"],
])("refused pods of %s (%#) fail Helm only if it waits for them", async (_, object, flags, severity) => {
  const { outcome, findings } = await reportOn(chart(object), { flags, cluster: [RESTRICTED] });
  expect(outcome.succeeds).toBe(severity === "warning");
  expect(findings.filter(({ rule }) => rule === "invalid-object")).toMatchObject([
    { severity, message: expect.stringContaining("Pod Security in namespace demo refuses the pods of") },
  ]);
});

test("an upgrade does not wait for new pods of a workload that it leaves alone", async () => {
  const report = await reportOn(chart(web), { previous: chart(web), flags: "--wait", cluster: [RESTRICTED] });
  expect([report.outcome.succeeds, alarms(report)]).toEqual([true, ["invalid-object"]]);
});

test("a hook with only a generateName cannot be deleted before its creation", async () => {
  const nameless = job({ name: "", generateName: "once-", annotations: hook("pre-install") });
  const { outcome } = await reportOn(chart(nameless));
  expect(outcome.message).toContain("failed pre-install: resource name may not be empty");
});
