// No Helm 2 binary was run for these: they follow its source at v2.17.0.
import { expect, test } from "vitest";
import { alarms, reportOn } from "../../analysis/testing/check.ts";
import { configMap, crd, hook, ownedBy, resource } from "../../deployment/testing/manifests.ts";

const hooked = (kind, ...rest) => crd(kind, { annotations: hook("crd-install", ...rest) });
const chart = { "templates/crd.yaml": hooked("Lamp"), "templates/lamp.yaml": resource("Lamp") };
const onHelm2 = (files, flags = "", options = {}) =>
  reportOn(files, { ...options, flags: `--helm 2 ${flags}` });
const UNKNOWN_KIND =
  'Error: validation failed: unable to recognize "": no matches for kind "Lamp" in version "acme.test/v1"';

test("crd-install hooks run before validation, by weight", async () => {
  const report = await onHelm2({ ...chart, "templates/z.yaml": hooked("Desk", -1) });
  expect(report.outcome.succeeds).toBe(true);
  expect(report.steps.map(({ phase, objects }) => [phase, ...objects])).toEqual([
    ["crds", "CustomResourceDefinition/desks.acme.test", "CustomResourceDefinition/lamps.acme.test"],
    ["check"],
    ["release", "Lamp/main"],
  ]);
  expect(report.findings).toMatchObject([{ rule: "crd-install-hook", severity: "note" }]);
});

test.each(["--no-crd-hook", "--no-hooks", "--dry-run --no-crd-hook"])(
  "%s skips the hook, and validation fails",
  async (flags) => {
    const report = await onHelm2(chart, flags);
    expect(report.outcome).toMatchObject({ succeeds: false, message: UNKNOWN_KIND });
    expect(alarms(report)).toEqual(["crd-install-hook"]);
  },
);

test("--dry-run skips validation with a warning", async () => {
  const report = await onHelm2(chart, "--dry-run");
  expect(report.outcome).toMatchObject({
    succeeds: true,
    message: "WARNING: Validation skipped because CRDs are not installed",
  });
  expect(report.findings).toMatchObject([{ rule: "crd-install-hook", severity: "warning" }]);
});

test("a dry run with no such hook validates", async () => {
  const report = await onHelm2({ "templates/lamp.yaml": resource("Lamp") }, "--dry-run");
  expect(report.outcome.message).toBe(UNKNOWN_KIND);
});

test("an upgrade never runs the hook", async () => {
  const report = await onHelm2(chart, "", { previous: { "templates/settings.yaml": configMap() } });
  expect(report.outcome.succeeds).toBe(false);
  expect(report.findings[0].message).toContain("Helm 2 does not run on upgrade");
});

test("a second install fails on the CRD that the first left", async () => {
  const report = await onHelm2(chart, "", { cluster: [crd("Lamp")] });
  expect(report.outcome.message).toContain('"lamps.acme.test" already exists');
  expect(alarms(report)).toEqual(["ownership-conflict"]);
});

test("a delete policy deletes a CRD like any other hook", async () => {
  const files = { "templates/crd.yaml": hooked("Lamp", 0, "before-hook-creation") };
  const report = await onHelm2(files, "", { cluster: [crd("Lamp"), resource("Lamp")] });
  expect(report.lost).toEqual(["Lamp/main"]);
  expect(report.outcome.verdict).toBe("loses-data");
});

test("ownership marks count for nothing", async () => {
  const report = await onHelm2({ "templates/crd.yaml": crd("Lamp") }, "", {
    cluster: [crd("Lamp", ownedBy("demo"))],
  });
  expect(report.outcome.message).toMatch(/^Error: release demo failed: .* already exists$/);
});

test("crds/ is not installed", async () => {
  const report = await onHelm2({ "crds/lamp.yaml": crd("Lamp"), "templates/lamp.yaml": resource("Lamp") });
  expect(report.findings[0].message).toBe(
    "Lamp/main needs a CRD in crds/lamp.yaml, which Helm 2 does not install",
  );
});
