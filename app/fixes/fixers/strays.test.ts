import { expect, it } from "vitest";
import { crd, resource, yamlOf } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("moves a resource that shares its CRD's file to templates/", async () => {
  const repair = repairOf({ "crds/all.yaml": [crd("Widget"), resource("Widget")] });
  const { files } = await fixed(repair, "crd-too-late", "resources-to-templates");
  expect(files).toMatchObject({
    "crds/all.yaml": yamlOf(crd("Widget")),
    "templates/crds/all.yaml": yamlOf(resource("Widget")),
  });
});

it("moves a file that is no manifest out of crds/", async () => {
  const repair = repairOf({
    "crds/crd.yaml": crd("Widget"),
    "crds/kustomization.yaml": "resources: [crd.yaml]\n",
  });
  const { files } = await fixed(repair, "invalid-crd", "move-stray-files");
  expect(Object.keys(files).sort()).toEqual(["Chart.yaml", "crds/crd.yaml", "files/crds/kustomization.yaml"]);
});
