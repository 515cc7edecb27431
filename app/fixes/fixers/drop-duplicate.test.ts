import { expect, it } from "vitest";
import { crd, yamlOf } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("keeps the fuller of two copies", async () => {
  const fuller = crd("Widget", { fields: { size: { type: "integer" }, colour: { type: "string" } } });
  const chart = { "crds/all.yaml": [crd("Widget"), crd("Gadget")], "charts/op/crds/crd.yaml": fuller };
  const { files } = await fixed(repairOf(chart), "duplicate-crd", "drop-duplicate");
  expect(files).toMatchObject({
    "crds/all.yaml": yamlOf(crd("Gadget")),
    "charts/op/crds/crd.yaml": yamlOf(fuller),
  });
});
