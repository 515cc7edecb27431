import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { configMap, crd, onlyIf } from "../deployment/testing/manifests.ts";

const CRD = "CustomResourceDefinition/lamps.acme.test";
const chartWith = (condition, values = "{}\n") => ({
  "templates/crd.yaml": onlyIf(condition, crd("Lamp")),
  "templates/settings.yaml": configMap(),
  "values.yaml": values,
});
const previous = chartWith(".Values.installCRDs");
const renamed = { previous, flags: "--set installCRDs=true" };

test("a different chart had the same values, so a renamed switch loses the CRD", async () => {
  const report = await reportOn(chartWith(".Values.crds"), renamed);
  expect(report.lost).toEqual([CRD]);
  expect(report.assumptions).toContain("the same values for the earlier install");
});

test("values given for the earlier install win, even empty ones", async () => {
  const report = await reportOn(chartWith(".Values.crds"), { ...renamed, previousFlags: "--set ''" });
  expect(report.lost).toEqual([]);
  expect(report.assumptions.join()).not.toContain("earlier install");
});

test("with the same chart, however its Chart.yaml is laid out, the values are the change", async () => {
  const chart = chartWith(".Values.crds", "crds: true\n");
  const repacked = { ...chart, "Chart.yaml": "version: 1.0.0\nname: shop\napiVersion: v2\n" };
  const report = await reportOn(chart, { previous: repacked, flags: "--set crds=false" });
  expect(report.lost).toEqual([CRD]);
  expect(report.assumptions).toContain("default values for the earlier install");
});
