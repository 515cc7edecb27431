import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { configMap, crd, hook, KEEP, onlyIf, resource } from "../deployment/testing/manifests.ts";

const ids = ({ findings }) => findings.filter(({ severity }) => severity !== "note").map(({ id }) => id);

test("the APIService that a server makes for each group of its own is not taken for one that is down", async () => {
  const local = {
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name: "v1.acme.test" },
    spec: { group: "acme.test", version: "v1" },
  };
  const report = await reportOn({ "templates/a.yaml": resource("Lamp") }, { cluster: [crd("Desk"), local] });
  expect(ids(report)).toEqual(["missing-api:acme.test"]);
  expect(report.outcome.verdict).toBe("needs");
});

test("an object that an upgrade's own hook has made is not blamed on crds/", async () => {
  const early = configMap("settings", { annotations: hook("pre-upgrade") });
  const report = await reportOn(
    { "templates/all.yaml": [early, configMap()] },
    { previous: {}, flags: "--helm 3" },
  );
  expect(ids(report)).toEqual(["ownership-conflict:exists"]);
});

test("a post-delete hook comes after its CRD has gone, not before it is created", async () => {
  const farewell = resource("Lamp", { annotations: hook("post-delete") });
  const uninstalled = (annotations) =>
    reportOn({ "templates/all.yaml": [crd("Lamp", { annotations }), farewell] }, { uninstall: true });
  expect((await uninstalled()).findings[0].message).toBe(
    "Hook Lamp/main runs after the CRD that it needs is deleted",
  );
  expect(ids(await uninstalled(KEEP))).toEqual([]);
});

test("a switch that cannot be set on top of the given values is passed over", async () => {
  const report = await reportOn(
    {
      "templates/crd.yaml": onlyIf("(.Values.crds).enabled", crd("Lamp")),
      "templates/lamp.yaml": resource("Lamp"),
    },
    { flags: "--set crds=null" },
  );
  expect(ids(report)).toEqual(["missing-api:acme.test"]);
});

test("the switch for a CRD is looked for with the values that an upgrade reuses", async () => {
  const chart = {
    "templates/crd.yaml": onlyIf('and (eq .Values.tier "gold") .Values.installCrds', crd("Lamp")),
    "templates/lamp.yaml": resource("Lamp"),
  };
  const report = await reportOn(chart, {
    previous: {},
    previousFlags: "--set tier=gold",
    flags: "--reuse-values --set other=1",
  });
  expect(ids(report)).toEqual(["provider-disabled:installCrds"]);
});

test("a name conflict of a CRD that comes twice is one finding", async () => {
  const cot = crd("Cot", { spec: { names: { kind: "Bed", plural: "cots" } } });
  const report = await reportOn({ "crds/all.yaml": [crd("Bed"), cot, cot] });
  expect(ids(report)).toEqual(["invalid-crd:names cots.acme.test"]);
});

test("two findings that end at the same switch have ids of their own", async () => {
  const behind = (name, kind) => onlyIf(`.Values.${name}`, onlyIf(".Values.crds", crd(kind)));
  const report = await reportOn({
    "values.yaml": "lights: false\ndesks: false\ncrds: false\n",
    "templates/a.yaml": behind("lights", "Lamp"),
    "templates/b.yaml": behind("desks", "Desk"),
    "templates/all.yaml": [resource("Lamp"), resource("Desk")],
  });
  expect(ids(report)).toEqual(["provider-disabled:crds", "provider-disabled:crds #2"]);
});

test("hooks with generated names do not collide", async () => {
  const annotations = hook("pre-install", 0, "hook-failed");
  const generated = { ...configMap(), metadata: { generateName: "check-", annotations } };
  expect(
    ids(await reportOn({ "templates/all.yaml": [generated, generated] }, { flags: "--helm 3" })),
  ).toEqual([]);
});
