import { expect, it } from "vitest";
import { crd, resource } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("installs the CRDs, kept, as a release of their own first", async () => {
  const chart = { "templates/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };
  const { commands, live } = await fixed(repairOf(chart), "crd-too-late", "crd-chart");
  expect(commands).toMatch(
    /^helm install demo-crds .\/shop-crds-1.0.0.tgz .*\nhelm install demo .\/shop-1.0.0.tgz /,
  );
  expect(live("CustomResourceDefinition").metadata.annotations).toMatchObject({
    "helm.sh/resource-policy": "keep",
    "meta.helm.sh/release-name": "demo-crds",
  });
});
