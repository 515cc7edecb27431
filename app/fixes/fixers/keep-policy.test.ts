import { expect, it } from "vitest";
import { configMap, crd, list, onlyIf, resource, yamlOf } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const cluster = resource("Widget", { name: "by-hand" });
const TEMPLATED = { "templates/crd.yaml": crd("Widget") };
const uninstall = (files) => repairOf(files, { operation: "uninstall", cluster });

it.each(["keep-live", "keep-in-chart"])("%s saves a CRD that an upgrade would delete", async (id) => {
  const { live } = await fixed(
    repairOf({ "crds/crd.yaml": crd("Widget") }, { previous: TEMPLATED, cluster }),
    "crd-deleted",
    id,
  );
  expect(live("Widget", "by-hand")).toBeDefined();
});

it.each([
  ["a template", TEMPLATED],
  ["a List", { "templates/crds.yaml": list(crd("Widget"), crd("Gadget")) }],
  [
    "a template that an upgrade would drop",
    { "templates/crd.yaml": onlyIf(".Release.IsInstall", crd("Widget")), "templates/map.yaml": configMap() },
  ],
])("upgrades before an uninstall, which reads the stored manifest: %s", async (_, files) => {
  const { commands, live } = await fixed(uninstall(files), "crd-deleted", "keep-in-chart");
  expect(commands).toMatch(/helm upgrade demo .* --reuse-values\nhelm uninstall demo --namespace demo$/);
  expect(live("Widget", "by-hand")).toBeDefined();
});

it("uses the chart's own value for annotations", async () => {
  const annotations =
    "metadata:\n  {{- with .Values.crdAnnotations }}\n  annotations: {{ toJson . }}\n  {{- end }}\n";
  const chart = { "templates/crd.yaml": yamlOf(crd("Widget")).replace("metadata:\n", annotations) };
  const { commands } = await fixed(uninstall(chart), "crd-deleted", "keep-by-value");
  expect(commands).toContain(String.raw`--set 'crdAnnotations.helm\.sh/resource-policy=keep'`);
});
