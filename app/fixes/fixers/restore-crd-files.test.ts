import { expect, it } from "vitest";
import { crd, resource } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const WIDGET = { "templates/widget.yaml": resource("Widget") };
const restored = async (files, options) =>
  (await fixed(repairOf({ ...files, ...WIDGET }, options), "crds-dropped", "restore-crd-files")).files;

it("takes only the line at fault out of .helmignore", async () => {
  const files = await restored({
    ".helmignore": "# Junk\n*.bak\ncrds/\n.git\n",
    "crds/crd.yaml": crd("Widget"),
  });
  expect(files[".helmignore"]).toBe("# Junk\n*.bak\n.git\n");
});

it.each([
  ["crd/widgets.yaml", "crds/widgets.yaml"],
  ["crds/widgets.yaml.tpl", "crds/widgets.yaml"],
  ["charts/op/CRDs/widgets.yml", "charts/op/crds/widgets.yml"],
])("renames %s to %s", async (from, to) => {
  const files = await restored({ [from]: crd("Widget") });
  expect(Object.keys(files).filter((path) => path.includes("widgets"))).toEqual([to]);
});

it("copies back what packaging lost", async () => {
  const files = await restored({}, { builtFrom: { "crds/crd.yaml": crd("Widget"), ...WIDGET } });
  expect(files).toHaveProperty(["crds/crd.yaml"]);
});
