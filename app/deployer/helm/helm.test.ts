import { expect, test } from "vitest";
import { diagnose } from "../../analysis/diagnose.ts";
import { alarms, check, reportOn } from "../../analysis/testing/check.ts";
import {
  clusterRole,
  configMap,
  crd,
  GROUP,
  hook,
  operator,
  ownedBy,
  resource,
  webhook,
} from "../../deployment/testing/manifests.ts";
import { withLast } from "../../sequence/scenario.ts";

const LAMP_CRD = "CustomResourceDefinition/lamps.acme.test";
const registering = (group) =>
  clusterRole(
    { apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["*"] },
    { apiGroups: [group], resources: ["*"], verbs: ["*"] },
  );

test("an install goes crds/, check, pre-hooks, all charts merged by kind, post-hooks", async () => {
  const report = await reportOn({
    "charts/light/crds/lamp.yaml": crd("Lamp"),
    "charts/light/templates/all.yaml": [resource("Lamp"), configMap("inner")],
    "templates/all.yaml": [
      operator(),
      configMap("last", { annotations: hook("post-install") }),
      configMap("b", { annotations: hook("pre-install", 1) }),
      configMap("c", { annotations: hook("pre-install", -1) }),
      configMap("a", { annotations: hook("pre-install", 1) }),
    ],
  });
  expect(report.steps.map(({ phase, objects }) => [phase, ...objects])).toEqual([
    ["crds", LAMP_CRD],
    ["check"],
    ["pre-hooks", "ConfigMap/c", "ConfigMap/a", "ConfigMap/b"],
    ["release", "ConfigMap/inner", "Service/operator", "Deployment/operator", "Lamp/main"],
    ["post-hooks", "ConfigMap/last"],
  ]);
});

test("one look shows the problems that wait behind the first", async () => {
  const { report, trace } = await check({
    "templates/all.yaml": [
      crd("Lamp"),
      resource("Lamp", { spec: { size: "big" } }),
      configMap("far", { namespace: "attic" }),
    ],
  });
  expect(report.findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual([
    "crd-too-late",
    "missing-namespace",
    "invalid-cr",
  ]);
  expect(report.steps.map(({ status }) => status)).toEqual(["failed", "unreached"]);
  expect(trace.after.server.crdFor(GROUP, "Lamp")).toBeUndefined();
  expect(trace.intended.server.crdFor(GROUP, "Lamp")).toBeDefined();
});

test("crds/ stays when a later step fails", async () => {
  const { trace } = await check({ "crds/lamp.yaml": crd("Lamp"), "templates/desk.yaml": resource("Desk") });
  expect(trace.after.server.crdFor(GROUP, "Lamp")).toBeDefined();
});

test("--wait lets a post-install hook pass the chart's webhook", async () => {
  const chart = {
    "crds/lamp.yaml": crd("Lamp"),
    "templates/all.yaml": [
      operator(),
      webhook(["lamps"]),
      resource("Lamp", { annotations: hook("post-install") }),
    ],
  };
  expect(alarms(await reportOn(chart))).toEqual(["webhook-not-ready"]);
  expect(alarms(await reportOn(chart, { flags: "--wait" }))).toEqual([]);
});

test("--wait gives an operator time to register its kinds, and says so", async () => {
  const chart = {
    "templates/all.yaml": [
      operator(),
      registering(GROUP),
      resource("Lamp", { annotations: hook("post-install") }),
    ],
  };
  expect(alarms(await reportOn(chart))).toEqual(["runtime-api"]);
  const report = await reportOn(chart, { flags: "--wait" });
  expect(report.outcome.succeeds).toBe(true);
  expect(report.findings).toMatchObject([{ rule: "runtime-api", severity: "note" }]);
});

test("an operator does not register another project's kinds just by naming them", async () => {
  const monitor = {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "ServiceMonitor",
    metadata: { name: "shop" },
  };
  const chart = { "templates/all.yaml": [operator(), registering("monitoring.coreos.com"), monitor] };
  const report = await reportOn(chart);
  expect(report.outcome).toMatchObject({
    verdict: "needs",
    headline: "Needs Prometheus Operator in the cluster first",
  });
  const assumed = await reportOn(chart, {
    flags: `--api-versions ${report.findings[0].prerequisite.apis[0]}`,
  });
  expect(assumed.outcome.verdict).toBe("installs");
});

test("the outside kinds of an installed release are taken to exist", async () => {
  const chart = { "templates/lamp.yaml": resource("Lamp") };
  expect((await reportOn(chart, { previous: chart })).outcome.verdict).toBe("upgrades");
  expect((await reportOn(chart, { uninstall: true })).lost).toEqual(["Lamp/main"]);
});

test("an installed chart that does not render asks for its values", async () => {
  const chart = { "templates/x.yaml": '# {{ required "host is needed" .Values.host }}\n' };
  await expect(reportOn(chart, { previous: chart, flags: "--set host=a" })).rejects.toThrow(
    /--upgrade-from-set.*host is needed/,
  );
});

let state = 1;
const noise = Array.from({ length: 1_100_000 }, () =>
  String.fromCharCode(33 + ((state = (state * 48271) % 2147483647) % 90)),
).join("");

test("a release is too large by its packed size, and a subchart's files do not count", async () => {
  expect(alarms(await reportOn({ "files/noise.txt": noise }))).toEqual(["release-too-large"]);
  expect(alarms(await reportOn({ "files/plain.txt": "la".repeat(noise.length) }))).toEqual([]);
  expect(alarms(await reportOn({ "charts/big/files/noise.txt": noise }))).toEqual([]);
});

test("a release that fitted is too large once a value repeats one of its documents", async () => {
  const { scenario, deployment, report } = await check({
    "charts/big/noise.txt": noise.slice(0, 200_000),
    "charts/big/templates/copies.yaml": `{{ range until (int (.Values.copies | default 1)) }}
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { a: {{ $.Files.Get "noise.txt" | quote }} } }
{{ end }}`,
  });
  const repeated = await diagnose(
    withLast(scenario, { ...deployment, values: [{ kind: "set", text: "big.copies=6" }] }),
  );
  expect([alarms(report), alarms(repeated.report)]).toEqual([[], ["release-too-large"]]);
});

test("the size of a release that is too large follows a changed value, down to one that fits", async () => {
  const chart = {
    "charts/big/noise.txt": noise,
    "charts/big/templates/parts.yaml": `{{ range $i := until (int (.Values.parts | default 22)) }}
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: a{{ $i }} }, data: { a: {{ $.Files.Get "noise.txt" | substr (int (mul $i 50000)) (int (mul (add1 $i) 50000)) | quote }} } }
{{ end }}`,
  };
  const { scenario, deployment } = await check(chart);
  const sizeOf = ({ trace }) => trace.failures[0]?.cause.bytes;
  const after = (text) => diagnose(withLast(scenario, { ...deployment, values: [{ kind: "set", text }] }));
  const afresh = sizeOf(await check(chart, { flags: "--set big.parts=21" }));
  expect(Math.abs(sizeOf(await after("big.parts=21")) - afresh)).toBeLessThan(afresh / 200);
  expect(sizeOf(await after("big.parts=17"))).toBeUndefined();
});

test("a release is too large though each of its documents starts with what packs well", async () => {
  const documents = Array.from({ length: 8 }, (_, index) => ({
    ...configMap(`part-${index}`),
    data: {
      a: "x".repeat(20_000) + noise.slice(index * 130_000, (index + 1) * 130_000).replace(/[{}]/g, ""),
    },
  }));
  expect(alarms(await reportOn({ "charts/big/templates/all.yaml": documents }))).toEqual([
    "release-too-large",
  ]);
});

test("Helm 3 writes over an adopted CRD whose schema has gained a field by hand", async () => {
  const fields = { size: { type: "integer" }, colour: { type: "string" } };
  const report = await reportOn(
    { "templates/lamp.yaml": crd("Lamp") },
    { flags: "--helm 3", cluster: [crd("Lamp", { ...ownedBy("demo"), fields })] },
  );
  expect(report.objects).toMatchObject([{ id: LAMP_CRD, effect: "change" }]);
});

test("an upgrade in the wrong namespace is one finding, with no offer to adopt the release's own objects", async () => {
  const live = crd("Lamp", ownedBy("demo", "shop"));
  const { scenario, deployment } = await check({ "templates/lamp.yaml": crd("Lamp") }, { cluster: [live] });
  const earlier = { values: [], recorded: true };
  const { report } = await diagnose(withLast(scenario, { ...deployment, operation: "upgrade", earlier }));
  expect(alarms(report)).toEqual(["release-state"]);
});
