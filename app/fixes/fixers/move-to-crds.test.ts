import { expect, it } from "vitest";
import {
  configMap,
  crd,
  hook,
  onlyIf,
  OPERATOR_SERVICE,
  resource,
  yamlOf,
} from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const WIDGET = { "templates/widget.yaml": resource("Widget") };

it("renames a plain CRD, and says how to protect releases that exist", async () => {
  const { files, fix } = await fixed(
    repairOf({ "templates/crd.yaml": crd("Widget"), ...WIDGET }),
    "crd-too-late",
    "move-to-crds",
  );
  expect(files["crds/crd.yaml"]).toBe(yamlOf(crd("Widget")));
  expect(fix.diff).toContain("rename to crds/crd.yaml");
  expect(fix.cost).toContain("kubectl annotate crd widgets.acme.test helm.sh/resource-policy=keep");
});

it("renders a subchart's templated CRD into that subchart's crds/, and leaves its neighbours", async () => {
  const labelled = crd("Widget", { labels: { release: "{{ .Release.Name }}" } });
  const chart = { "charts/op/templates/all.yaml": [configMap(), onlyIf("true", labelled)], ...WIDGET };
  const { files } = await fixed(repairOf(chart), "crd-too-late", "move-to-crds");
  expect(files["charts/op/crds/all.yaml"]).toContain('release: "demo"');
  expect(files["charts/op/templates/all.yaml"]).toBe(yamlOf(configMap()));
});

it("migrates a crd-install hook, without its annotations", async () => {
  const chart = { "templates/crd.yaml": crd("Widget", { annotations: hook("crd-install", 1) }), ...WIDGET };
  const { files } = await fixed(repairOf(chart), "crd-install-hook", "move-to-crds");
  expect(files["crds/crd.yaml"]).toBe(yamlOf(crd("Widget")));
});

it("on an upgrade, applies the new CRD and protects the one that leaves the manifest", async () => {
  const chart = { "templates/crds.yaml": [crd("Gadget"), crd("Widget")], ...WIDGET };
  const repair = repairOf(chart, {
    previous: { "templates/crds.yaml": crd("Gadget") },
    cluster: resource("Gadget"),
  });
  const { commands, live } = await fixed(repair, "crd-too-late", "move-to-crds");
  expect(commands).toContain(
    "kubectl annotate --overwrite crd/gadgets.acme.test helm.sh/resource-policy=keep",
  );
  expect(live("Gadget")).toBeDefined();
});

it("does not freeze a certificate that the template makes", async () => {
  const clientConfig = { ...OPERATOR_SERVICE, caBundle: '{{ (genCA "a" 1).Cert | b64enc }}' };
  const conversion = { strategy: "Webhook", webhook: { clientConfig, conversionReviewVersions: ["v1"] } };
  const text = yamlOf(crd("Widget", { spec: { conversion } })).replace(
    /caBundle: .*/,
    `caBundle: ${clientConfig.caBundle}`,
  );
  const { fixes } = await offered(repairOf({ "templates/crd.yaml": text, ...WIDGET }), "crd-too-late");
  expect(fixes.map(({ id }) => id)).toEqual(["apply-crds", "post-install-hook"]);
});
