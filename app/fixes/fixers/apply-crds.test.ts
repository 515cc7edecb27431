import { expect, it } from "vitest";
import { crd, resource, version } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it("creates a templated CRD with the release's marks, and leaves the chart alone", async () => {
  const chart = { "templates/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };
  const { commands, fix } = await fixed(repairOf(chart), "crd-too-late", "apply-crds");
  expect(fix).toMatchObject({ changes: "commands", diff: "" });
  expect(commands).toContain(
    "crd/widgets.acme.test meta.helm.sh/release-name=demo meta.helm.sh/release-namespace=demo",
  );
});

it("migrates the stored objects before it applies a CRD that drops their version", async () => {
  const previous = { "crds/crd.yaml": crd("Widget", { versions: [version("v1beta1")] }) };
  const repair = repairOf(
    { "crds/crd.yaml": crd("Widget") },
    { previous, cluster: resource("Widget", { at: "v1beta1" }) },
  );
  const { commands, live } = await fixed(repair, "crd-not-upgraded", "apply-crds");
  expect(commands).toMatch(/kubectl replace[^]*kubectl apply/);
  expect(live("CustomResourceDefinition").status.storedVersions).toEqual(["v1"]);
});

it("keeps a field that the new CRD would drop from stored objects", async () => {
  const chart = { "crds/crd.yaml": crd("Widget", { fields: { width: { type: "integer" } } }) };
  const repair = repairOf(chart, {
    previous: { "crds/crd.yaml": crd("Widget") },
    cluster: resource("Widget"),
  });
  const { files } = await fixed(repair, "crd-not-upgraded", "apply-crds");
  expect(files["crds/crd.yaml"]).toMatch(/width:[^]*size:/);
});

it("lets the new CRD drop a field that only the release's own object had", async () => {
  const renamed = {
    "crds/crd.yaml": crd("Widget", { fields: { width: { type: "integer" } } }),
    "templates/widget.yaml": resource("Widget", { spec: { width: 1 } }),
  };
  const previous = { "crds/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };
  expect((await fixed(repairOf(renamed, { previous }), "crd-not-upgraded", "apply-crds")).fix.changes).toBe(
    "commands",
  );
});
