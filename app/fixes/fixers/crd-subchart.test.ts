import { expect, it } from "vitest";
import { createHash } from "node:crypto";
import { crd } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("moves CRDs that are too large for the release to a subchart's crds/", async () => {
  const noise = createHash("shake256", { outputLength: 900_000 }).digest("base64");
  const chart = {
    "crds/widgets.yaml": crd("Widget", { fields: { size: { type: "string", description: noise } } }),
  };
  const { files } = await fixed(repairOf(chart), "release-too-large", "crd-subchart");
  expect(Object.keys(files).sort()).toEqual([
    "Chart.yaml",
    "charts/shop-crds/Chart.yaml",
    "charts/shop-crds/crds/widgets.yaml",
  ]);
  expect(files["Chart.yaml"]).toContain("dependencies:\n  - name: shop-crds\n");
});
