import { expect, it } from "vitest";
import { crd, onlyIf, yamlOf } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const repair = () =>
  repairOf({
    "crds/crd.yaml": onlyIf("true", crd("Widget", { labels: { release: "{{ .Release.Name }}" } })),
  });

it("renders a file of crds/ in place", async () => {
  const { files } = await fixed(repair(), "templated-crds-dir", "render-crd-files");
  expect(files["crds/crd.yaml"].replace('"demo"', "demo")).toBe(
    yamlOf(crd("Widget", { labels: { release: "demo" } })),
  );
});

it.each(["move-to-templates", "apply-rendered-crds"])(
  "%s gets the rendered CRD into the cluster",
  async (id) => {
    const { live } = await fixed(repair(), "templated-crds-dir", id);
    expect(live("CustomResourceDefinition").metadata.labels.release).toBe("demo");
  },
);
