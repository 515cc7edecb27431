import { expect, it } from "vitest";
import { crd } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("makes crds/ into kept templates that the release adopts, braces and all", async () => {
  const size = { type: "integer", description: "As in {{ .Size }}" };
  const chart = { "crds/crd.yaml": crd("Widget", { fields: { size, colour: { type: "string" } } }) };
  const { files, live } = await fixed(
    repairOf(chart, { previous: { "crds/crd.yaml": crd("Widget") } }),
    "crd-not-upgraded",
    "template-crds",
  );
  expect(Object.keys(files).sort()).toEqual(["Chart.yaml", "templates/crds/crd.yaml"]);
  expect(JSON.stringify(live("CustomResourceDefinition"))).toContain("As in {{ .Size }}");
});
