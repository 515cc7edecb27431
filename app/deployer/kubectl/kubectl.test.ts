import { describe, expect, it } from "vitest";
import { alarms, check, reportOn } from "../../analysis/testing/check.ts";
import { configMap, crd, hook, KEEP, onlyIf, resource } from "../../deployment/testing/manifests.ts";
import { job } from "../../deployment/testing/workloads.ts";
import { fixed, repairOf } from "../../fixes/testing/fixing.ts";

const kubectl = (chart, flags = "", options = {}) =>
  reportOn(chart, { ...options, flags: `--deployer kubectl ${flags}` });
const lamps = { "crds/lamp.yaml": crd("Lamp"), "templates/lamp.yaml": resource("Lamp") };
const LAMP_CRD = "CustomResourceDefinition/lamps.acme.test";

describe("helm template", () => {
  it("leaves crds/ out", async () => {
    expect(alarms(await kubectl(lamps))).toEqual(["crds-dropped"]);
    const unneeded = { "crds/lamp.yaml": crd("Lamp"), "templates/settings.yaml": configMap() };
    expect((await kubectl(unneeded)).outcome.headline).toMatch(/^Applies, but helm template leaves out/);
    await fixed(repairOf(unneeded, { deployer: "kubectl" }), "crds-dropped", "include-crds");
  });

  it("knows only the APIs that it is told", async () => {
    const chart = {
      "templates/settings.yaml": configMap(),
      "templates/lamp.yaml": onlyIf('.Capabilities.APIVersions.Has "acme.test/v1"', resource("Lamp")),
    };
    expect((await kubectl(chart, "", { cluster: [crd("Lamp")] })).objects).toHaveLength(1);
    expect((await kubectl(chart, "-a acme.test/v1", { cluster: [crd("Lamp")] })).objects).toHaveLength(2);
  });

  it("prints hooks and tests, which kubectl applies last", async () => {
    const chart = {
      "templates/all.yaml": [
        job("clean:1", hook("pre-delete")),
        configMap("test", { annotations: hook("test") }),
        configMap(),
      ],
    };
    const report = await kubectl(chart);
    expect(report.steps).toMatchObject([
      { label: "kubectl apply", objects: ["ConfigMap/settings", "ConfigMap/test", "Job/migrate"] },
    ]);
    expect(alarms(report)).toEqual(["hooks-applied"]);
    await fixed(repairOf(chart, { deployer: "kubectl" }), "hooks-applied", "no-hooks");
  });
});

describe("kubectl apply", () => {
  it.each(["", "--server-side"])("looks up every kind first, and applies the rest: %s", async (flags) => {
    const { report, trace } = await check(lamps, { flags: `--deployer kubectl --include-crds ${flags}` });
    expect(alarms(report)).toEqual(["crd-too-late"]);
    expect(report.outcome.message).toMatch(
      /^error: resource mapping not found for name: "main" namespace: "" from "STDIN"/,
    );
    expect(trace.after.server.list("apiextensions.k8s.io/v1", "CustomResourceDefinition")).toHaveLength(1);
    expect(trace.after.server.list("acme.test/v1", "Lamp")).toEqual([]);
  });

  it("is mended by applying the CRDs first", async () => {
    const { commands } = await fixed(
      repairOf(lamps, { deployer: "kubectl", flags: { includeCrds: true } }),
      "crd-too-late",
      "apply-crds",
    );
    expect(commands).toMatch(
      /\nhelm template demo \S+ --namespace=demo --include-crds .*\| kubectl apply --namespace=demo -f -$/,
    );
  });

  it("takes a large object only server-side", async () => {
    const chart = { "templates/large.yaml": { ...configMap(), data: { text: "x".repeat(300_000) } } };
    expect((await kubectl(chart)).outcome.message).toContain("metadata.annotations: Too long");
    expect((await kubectl(chart, "--server-side")).outcome.succeeds).toBe(true);
  });

  it("refuses an unknown field, and client-side lets a null one pass", async () => {
    const withColour = (colour) => ({ "templates/settings.yaml": { ...configMap(), colour } });
    const report = await kubectl(withColour("red"));
    expect(alarms(report)).toEqual(["unknown-field"]);
    expect(report.outcome.message).toContain(
      'cannot be handled as a ConfigMap: strict decoding error: unknown field "colour"',
    );
    expect((await kubectl(withColour(null))).outcome.succeeds).toBe(true);
    expect((await kubectl(withColour(null), "--server-side")).outcome.succeeds).toBe(false);
  });

  it("refuses an object outside the namespace that it is given", async () => {
    const chart = { "templates/settings.yaml": configMap("settings", { namespace: "kube-system" }) };
    expect(alarms(await kubectl(chart))).toEqual(["cannot-apply"]);
    expect((await kubectl(chart, "-n default")).outcome.succeeds).toBe(true);
    await fixed(repairOf(chart, { deployer: "kubectl" }), "cannot-apply", "context-namespace");
  });

  it("refuses a generateName, and empty input", async () => {
    const unnamed = { "templates/settings.yaml": { ...configMap(), metadata: { generateName: "a-" } } };
    expect((await kubectl(unnamed)).outcome.message).toBe(
      "error: from a-: cannot use generate name with apply",
    );
    expect((await kubectl({ "values.yaml": "" })).outcome.message).toBe("error: no objects passed to apply");
  });

  it("takes the earlier crds/ to be in the cluster, and updates it only if it is printed", async () => {
    const newer = {
      "crds/lamp.yaml": crd("Lamp", { fields: { colour: { type: "string" } } }),
      "templates/lamp.yaml": resource("Lamp", { spec: { colour: "red" } }),
    };
    const report = await kubectl(newer, "", { previous: lamps });
    expect(report.outcome.succeeds).toBe(false);
    expect(alarms(report)).toEqual(["crd-not-upgraded"]);
    expect((await kubectl(newer, "--include-crds", { previous: lamps })).outcome.succeeds).toBe(true);
  });

  it("deletes nothing that has left the chart", async () => {
    const previous = { "templates/all.yaml": [crd("Lamp"), configMap()] };
    const report = await kubectl({ "templates/all.yaml": configMap() }, "", { previous });
    expect(report.lost).toEqual([]);
    expect(report.steps.at(-1)).toMatchObject({ label: "Left behind", objects: [LAMP_CRD] });
  });

  it("cannot change a hook's Job, which nothing has deleted", async () => {
    const chart = (image) => ({ "templates/job.yaml": job(image, hook("pre-install,pre-upgrade")) });
    expect(alarms(await kubectl(chart("migrate:2"), "", { previous: chart("migrate:1") }))).toEqual([
      "immutable-field",
    ]);
  });
});

it("kubectl delete heeds no keep policy, and takes crds/ if that is printed", async () => {
  const chart = { "crds/desk.yaml": crd("Desk"), "templates/lamp.yaml": crd("Lamp", { annotations: KEEP }) };
  expect((await kubectl(chart, "", { uninstall: true })).lost).toEqual([LAMP_CRD]);
  const report = await kubectl(chart, "--include-crds", { uninstall: true });
  expect(report.lost).toHaveLength(2);
  expect(alarms(report)).toEqual(["crd-deleted"]);
});
