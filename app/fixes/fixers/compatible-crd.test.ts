import { expect, it } from "vitest";
import { crd, resource, version } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const upgrade = (from, to, stored) =>
  repairOf({ "templates/crd.yaml": to }, { previous: { "templates/crd.yaml": from }, cluster: stored });
const dropsVersion = () =>
  upgrade(
    crd("Widget", { versions: [version("v1beta1")] }),
    crd("Widget"),
    resource("Widget", { at: "v1beta1" }),
  );

it("keeps a version in which objects are stored", async () => {
  const { live } = await fixed(dropsVersion(), "breaking-crd-change", "keep-old-schema");
  expect(live("CustomResourceDefinition").spec.versions).toMatchObject([
    { name: "v1", storage: true },
    { name: "v1beta1", storage: false },
  ]);
});

it("or migrates the objects first", async () => {
  const { live } = await fixed(dropsVersion(), "breaking-crd-change", "migrate-storage");
  expect(live("CustomResourceDefinition").status.storedVersions).toEqual(["v1"]);
  expect(live("Widget").spec).toEqual({ size: 1 });
});

it("keeps a field that stored objects have", async () => {
  const renamed = crd("Widget", { fields: { width: { type: "integer" } } });
  const { files } = await fixed(
    upgrade(crd("Widget"), renamed, resource("Widget")),
    "breaking-crd-change",
    "keep-old-schema",
  );
  expect(files["templates/crd.yaml"]).toMatch(/width:\n +type: integer\n +size:\n +type: integer\n$/);
});
