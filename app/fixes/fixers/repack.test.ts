import { expect, it } from "vitest";
import { configMap } from "../../deployment/testing/manifests.ts";
import { toScenario } from "../../flags/settings.ts";
import { startRepair } from "../../repair/repair.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("packs a chart anew that Helm would refuse as it is packed", async () => {
  const { source } = repairOf({ "templates/a.yaml": configMap() }).deployment;
  const packingFaults = [{ cause: "It is a zip file", remedy: "Pack it with helm package" }];
  const { fix } = await fixed(
    startRepair(toScenario({ chart: { ...source, packingFaults } })),
    "chart-packing",
    "repack",
  );
  expect(fix.diff).toBe("");
});
