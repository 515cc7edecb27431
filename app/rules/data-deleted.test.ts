import { expect, test } from "vitest";
import { alarms, reportOn } from "../analysis/testing/check.ts";
import { fixed, repairOf } from "../fixes/testing/fixing.ts";
import { configMap, hook, KEEP, namespace, onlyIf } from "../deployment/testing/manifests.ts";
import { claim, job, workload } from "../deployment/testing/workloads.ts";

const chart = (...objects) => ({ "templates/all.yaml": objects });
const hooked = (events) => ({ annotations: hook(events) });

test("an upgrade that drops a claim passes, and loses data", async () => {
  const { outcome, findings } = await reportOn(chart(configMap()), { previous: chart(configMap(), claim()) });
  expect(outcome).toMatchObject({ succeeds: true, verdict: "loses-data" });
  expect(findings).toMatchObject([{ rule: "data-deleted", objects: ["PersistentVolumeClaim/data"] }]);
});

test("a deleted namespace lists what others had put in it", async () => {
  const { findings } = await reportOn(chart(configMap()), {
    previous: chart(configMap(), namespace("batch")),
    cluster: [configMap("theirs", { namespace: "batch" })],
  });
  expect(findings).toMatchObject([{ rule: "data-deleted", details: ["ConfigMap/theirs in batch"] }]);
});

test.each([
  ["a kept claim leaves", [claim("data", { annotations: KEEP })], []],
  ["a ConfigMap leaves", [configMap("old")], []],
  [
    "a StatefulSet leaves its claims behind",
    [workload("StatefulSet", { volumeClaimTemplates: [claim()] })],
    [],
  ],
  ["a Job becomes a hook", [job("a:1")], [job("a:2", hook("pre-upgrade"))]],
  [
    "an object becomes a hook that runs after the deletions",
    [configMap("a")],
    [configMap("a", hooked("post-upgrade"))],
  ],
  ["an object becomes a test", [configMap("a")], [configMap("a", hooked("test"))]],
])("nothing is lost when %s", async (_, before, after) => {
  const report = await reportOn(chart(configMap(), ...after), { previous: chart(configMap(), ...before) });
  expect(alarms(report)).toEqual([]);
});

test("a StatefulSet can take its claims along", async () => {
  const set = workload("StatefulSet", {
    volumeClaimTemplates: [claim()],
    persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" },
  });
  expect(alarms(await reportOn(chart(set), { uninstall: true }))).toEqual(["data-deleted"]);
});

test("a claim that a value switches off is kept by annotating the live one", async () => {
  const files = { "templates/claim.yaml": onlyIf("not .Values.existing", claim()), ...chart(configMap()) };
  const repair = repairOf(files, { previous: files, set: ["existing=data"] });
  const { commands, live } = await fixed(repair, "data-deleted", "keep-live");
  expect(commands).toContain("PersistentVolumeClaim/data helm.sh/resource-policy=keep");
  expect(live("PersistentVolumeClaim")).toBeDefined();
});

test("a hook that replaces a template must carry the keep policy itself", async () => {
  const repair = repairOf(chart(configMap("a", hooked("pre-upgrade"))), { previous: chart(configMap("a")) });
  await expect(fixed(repair, "data-deleted", "keep-live")).rejects.toThrow(/keep-live/);
  expect((await fixed(repair, "data-deleted", "keep-in-chart")).live("ConfigMap")).toBeDefined();
});

test("a claim that is a hook is lost each time that the hook runs", async () => {
  const files = chart(configMap(), claim("data", hooked("pre-install,pre-upgrade")));
  const outcome = await fixed(repairOf(files, { previous: files }), "data-deleted", "install-only-hook");
  expect(outcome.files["templates/all.yaml"]).not.toContain("pre-upgrade");
});

test("an uninstall spares a claim only after an upgrade has stored the keep policy", async () => {
  const repair = repairOf(chart(claim()), { operation: "uninstall" });
  const { commands, live } = await fixed(repair, "data-deleted", "keep-in-chart");
  expect(commands).toMatch(/helm upgrade.*\nhelm uninstall/);
  expect(live("PersistentVolumeClaim")).toBeDefined();
});
