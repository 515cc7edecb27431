import { expect, it } from "vitest";
import { startRepair } from "../../analysis/repair.ts";
import { configMap } from "../../plan/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("packs a chart anew that Helm would refuse as it is packed", async () => {
  const { chart, scenario } = repairOf({ "templates/a.yaml": configMap() });
  const packingFaults = [{ cause: "It is a zip file", remedy: "Pack it with helm package" }];
  const { fix } = await fixed(
    startRepair({ chart: { ...chart, packingFaults } }, scenario),
    "chart-packing",
    "repack",
  );
  expect(fix.diff).toBe("");
});
