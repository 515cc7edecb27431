import { expect, test } from "vitest";
import { configMap, crd, KEEP, onlyIf, ownedBy, resource, version } from "../deployment/testing/manifests.ts";
import { completeReport } from "./complete.ts";
import { describeObject } from "./detail.ts";
import { check, reportOn } from "./testing/check.ts";

test("one cause is one finding, at the template line of its first object", async () => {
  const lamps =
    "# lamps\n{{- range until 40 }}\n---\napiVersion: acme.test/v1\nkind: Lamp\nmetadata: {name: l{{ . }}}\n{{- end }}\n";
  const report = await reportOn({
    "templates/crd.yaml": crd("Lamp", { annotations: KEEP }),
    "templates/lamps.yaml": lamps,
  });
  expect(report.findings).toMatchObject([
    { rule: "crd-too-late", source: { file: "templates/lamps.yaml", line: 4 } },
  ]);
  expect(report.outcome.headline).toBe(
    "Fails before anything is installed: Lamp/l0 and 39 more need a CRD that is a template of the same release",
  );
  expect(report.needs[0]).toEqual({
    from: "Lamp/l0",
    to: "CustomResourceDefinition/lamps.acme.test",
    api: "acme.test/v1/Lamp",
    state: "late",
  });
});

test("a misspelt field of a built-in object is an error for Helm 4 and a warning for Helm 3", async () => {
  const chart = {
    "templates/a.yaml":
      "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  tipe: NodePort\n  ports: [{port: 80}]\n",
  };
  const finding = { rule: "unknown-field", source: { file: "templates/a.yaml", line: 5 } };
  expect((await reportOn(chart, { flags: "--helm 4" })).findings).toMatchObject([
    { ...finding, severity: "error" },
  ]);
  expect((await reportOn(chart, { flags: "--helm 3" })).findings).toMatchObject([
    { ...finding, severity: "warning" },
  ]);
});

test("the ledger names the owner and the users of a CRD that only the cluster has", async () => {
  const report = await reportOn(
    { "templates/all.yaml": resource("Lamp") },
    { cluster: [crd("Lamp", ownedBy("lights", "system"))] },
  );
  expect(report.ledger.at(-1)).toMatchObject({
    clusterOwner: "release system/lights",
    usedBy: ["Lamp/main"],
    suppliers: [],
  });
});

test("a CRD that guards itself is noted before the upgrade that would delete it", async () => {
  const report = await reportOn({
    "templates/crd.yaml": onlyIf('not (.Capabilities.APIVersions.Has "acme.test/v1")', crd("Lamp")),
  });
  expect(report.findings[0].message).toBe(
    "The next upgrade would delete CRD lamps.acme.test, even with no change",
  );
});

test("the complete report has both Helms' verdicts", async () => {
  const report = await completeReport(
    await check({
      "crds/a.yaml": crd("Lamp"),
      "templates/lamp.yaml": resource("Lamp", { spec: { hue: "red" } }),
    }),
  );
  expect(report.helms.map(({ helm, verdict }) => [helm, verdict])).toEqual([
    [3, "installs"],
    [4, "fails"],
  ]);
});

test("an upgrade is compared with the installed chart", async () => {
  const previous = { "crds/a.yaml": crd("Lamp"), "templates/all.yaml": [crd("Desk"), configMap("old")] };
  const versions = [
    version("v1", { fields: { watts: { type: "integer" } } }),
    version("v2", { storage: false }),
  ];
  const { comparison } = await completeReport(
    await check(
      { "crds/a.yaml": crd("Lamp", { versions }), "templates/all.yaml": configMap("new") },
      { previous },
    ),
  );
  expect(comparison).toMatchObject({
    crds: [
      { name: "desks.acme.test", change: "removed", applied: true },
      {
        name: "lamps.acme.test",
        applied: false,
        versions: { added: ["v2"] },
        fields: [
          { path: "spec.size", change: "removed" },
          { path: "spec.watts", change: "added" },
        ],
      },
    ],
    objects: {
      added: ["ConfigMap/new"],
      deleted: ["ConfigMap/old", "CustomResourceDefinition/desks.acme.test"],
    },
    findings: { added: [], gone: [{ rule: "crd-deleted" }] },
  });
});

test("an object's detail names the values that let it through", async () => {
  const diagnosis = await check({
    "values.yaml": "shown: true\n",
    "templates/x.yaml": onlyIf(".Values.shown", configMap()),
  });
  const detail = describeObject(diagnosis, "ConfigMap/settings");
  expect(detail.switches).toMatchObject([{ path: "shown", on: true }]);
  expect(detail.lineSources[0]).toMatchObject({ file: "templates/x.yaml", line: 2 });
});

test("a release name that Helm refuses is refused, wherever the scenario comes from", async () => {
  await expect(check({}, { flags: "helm install My_App ./shop" })).rejects.toThrow('release name "My_App"');
  const { helms } = await completeReport(await check({}, { flags: "--helm 2 --release My_App" }));
  expect(helms.map(({ verdict }) => verdict)).toEqual(["installs", "fails", "fails"]);
});

test("the comparison judges the new chart with the values that the upgrade reuses", async () => {
  const chart = { "templates/lamp.yaml": onlyIf(".Values.lit", resource("Lamp")) };
  const given = { previous: chart, previousFlags: "--set lit=true" };
  const gone = async (flags) =>
    (await completeReport(await check(chart, { ...given, flags }))).comparison.findings.gone;
  expect(await gone("--reuse-values --set other=1")).toEqual([]);
  expect(await gone("--reset-values")).toMatchObject([{ rule: "missing-api" }]);
});

test("the helpers of one absent library are one finding", async () => {
  const report = await reportOn({
    "templates/a.yaml": '{{ include "common.name" . }}',
    "templates/b.yaml": '{{ include "common.labels" . }}',
  });
  expect(report.findings.map(({ rule }) => rule)).toEqual(["render-error"]);
});
