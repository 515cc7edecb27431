import { describe, expect, it } from "vitest";
import { alarms, check, reportOn } from "../../analysis/testing/check.ts";
import {
  configMap,
  crd,
  hook,
  KEEP,
  operator,
  ownedBy,
  resource,
  webhook,
} from "../../deployment/testing/manifests.ts";
import { job, workload } from "../../deployment/testing/workloads.ts";
import { fixed, repairOf } from "../../fixes/testing/fixing.ts";

const flux = (chart, flags = "", options = {}) =>
  reportOn(chart, { ...options, flags: `--deployer flux ${flags}` });

const older = { "crds/lamp.yaml": crd("Lamp"), "templates/lamp.yaml": resource("Lamp") };
const newer = {
  "crds/lamp.yaml": crd("Lamp", { fields: { size: { type: "integer" }, colour: { type: "string" } } }),
  "templates/lamp.yaml": resource("Lamp", { spec: { colour: "red" } }),
};

function needing(object, secret) {
  object.spec.template.spec.containers[0].envFrom = [{ secretRef: { name: secret } }];
  return object;
}
const lateSecret = {
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "token", annotations: hook("post-install") },
};

describe("crds/", () => {
  it("is created on an install, and the condition says so", async () => {
    const report = await flux(older);
    expect(report.outcome.message).toBe(
      `Helm install succeeded for release demo/demo.v1 with chart ${report.chart.name}@${report.chart.version}`,
    );
    expect(report.steps[0].label).toBe("crds: Create");
    expect(alarms(report)).toEqual([]);
  });

  it("is left out by Skip", async () => {
    const { findings } = await flux(older, "--crds Skip");
    expect(findings[0]).toMatchObject({
      rule: "crds-dropped",
      message: expect.stringContaining("install.crds: Skip"),
    });
  });

  it("is left alone by an upgrade, unless it has a policy", async () => {
    const report = await flux(newer, "", { previous: older });
    expect(alarms(report)).toEqual(["crd-not-upgraded"]);
    expect(report.outcome.message).toMatch(
      /^Helm upgrade failed for release demo\/demo with chart \S+: server-side apply failed/,
    );
    expect(alarms(await flux(newer, "--crds CreateReplace", { previous: older }))).toEqual([]);
  });

  it("keeps the cluster's CRD under Create only where Flux writes client-side", async () => {
    expect(alarms(await flux(newer, "--crds Create", { previous: older }))).toEqual([]);
    expect(alarms(await flux(newer, "--crds Create --helm 3", { previous: older }))).toEqual([
      "crd-not-upgraded",
    ]);
    expect(alarms(await flux(newer, "--crds CreateReplace --helm 3", { previous: older }))).toEqual([]);
  });

  it("is read for CRDs only", async () => {
    const { trace } = await check(
      { "crds/all.yaml": [crd("Lamp"), configMap()] },
      { flags: "--deployer flux" },
    );
    expect(trace.after.server.list("v1", "ConfigMap", "demo").map(({ ref }) => ref.name)).not.toContain(
      "settings",
    );
  });

  it("is mended by a field of the HelmRelease", async () => {
    const { commands, fix } = await fixed(
      repairOf(newer, { previous: older, deployer: "flux" }),
      "crd-not-upgraded",
      "flux-crds",
    );
    expect(fix.title).toBe("Set upgrade.crds: CreateReplace in the HelmRelease");
    expect(commands).toContain("#     upgrade:\n#       crds: CreateReplace");
  });
});

describe("defaults", () => {
  it("waits before the post hooks", async () => {
    const chart = { "templates/all.yaml": [needing(workload("Deployment"), "token"), lateSecret] };
    const report = await flux(chart);
    expect(alarms(report)).toEqual(["never-ready"]);
    expect(report.outcome.message).toContain(
      "timeout waiting for: [Deployment/demo/web status: 'InProgress']",
    );
    expect((await flux(chart, "--disable-wait")).outcome.succeeds).toBe(true);
    await fixed(repairOf(chart, { deployer: "flux" }), "never-ready", "flux-disable-wait");
  });

  it("waits for Jobs too", async () => {
    const chart = { "templates/all.yaml": [needing(job("migrate:1"), "token"), lateSecret] };
    expect((await flux(chart)).outcome.succeeds).toBe(false);
    expect((await flux(chart, "--disable-wait-for-jobs")).outcome.succeeds).toBe(true);
  });

  it("takes what another release owns", async () => {
    const cluster = [
      { ...configMap("settings", { namespace: "demo", ...ownedBy("other") }), data: { mode: "wild" } },
    ];
    const chart = { "templates/settings.yaml": configMap() };
    expect((await flux(chart, "", { cluster })).outcome.succeeds).toBe(true);
    expect(alarms(await flux(chart, "--disable-take-ownership", { cluster }))).toEqual([
      "ownership-conflict",
    ]);
  });

  it("resets the values, where Helm would keep them", async () => {
    const chart = {
      "templates/crd.yaml": `{{ if .Values.crds }}\n${JSON.stringify(crd("Lamp"))}\n{{ end }}`,
    };
    const upgrade = { previous: chart, previousFlags: "--set crds=true" };
    expect((await reportOn(chart, upgrade)).lost).toEqual([]);
    expect((await flux(chart, "", upgrade)).lost).toEqual(["CustomResourceDefinition/lamps.acme.test"]);
    expect((await flux(chart, "--reuse-values", upgrade)).lost).toEqual([]);
  });

  it("uninstalls as Helm does", async () => {
    const chart = { "templates/crds.yaml": [crd("Lamp"), crd("Desk", { annotations: KEEP })] };
    expect((await flux(chart, "", { uninstall: true })).lost).toEqual([
      "CustomResourceDefinition/lamps.acme.test",
    ]);
  });
});

describe("after a failure", () => {
  const raced = {
    "crds/widget.yaml": crd("Widget"),
    "templates/all.yaml": [...operator(), webhook(["widgets"]), resource("Widget")],
  };

  it("does not retry by default, and gains nothing from a retry that uninstalls first", async () => {
    expect((await flux(raced)).outcome.succeeds).toBe(false);
    expect((await flux(raced, "--retries 3")).outcome.succeeds).toBe(false);
  });

  it("passes on a retry that leaves the webhook's pods running", async () => {
    const report = await flux(raced, "--retry-on-failure");
    expect(report.outcome).toMatchObject({ succeeds: true, retries: true });
    expect(report.findings).toMatchObject([{ rule: "webhook-not-ready", severity: "warning" }]);
  });

  it("deletes an adopted CRD when it remediates", async () => {
    const chart = { "templates/all.yaml": [crd("Lamp"), configMap("Not a name")] };
    expect((await flux(chart, "", { cluster: [crd("Lamp")] })).lost).toEqual([]);
    const report = await flux(chart, "--retries 1", { cluster: [crd("Lamp")] });
    expect(report.lost).toEqual(["CustomResourceDefinition/lamps.acme.test"]);
    expect(JSON.stringify(report.findings)).not.toContain("--atomic");
  });
});
