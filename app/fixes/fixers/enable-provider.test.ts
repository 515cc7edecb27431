import { expect, it } from "vitest";
import { about, crd, onlyIf, resource } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const WIDGET = { "templates/widget.yaml": resource("Widget") };
const SUBCHART = {
  "Chart.yaml": about("shop", { dependencies: [{ name: "op", version: "1.0.0", condition: "op.enabled" }] }),
  "values.yaml": "op:\n  enabled: false # for now\n",
  "charts/op/crds/crd.yaml": crd("Widget"),
  ...WIDGET,
};

it("switches a subchart on with a flag", async () => {
  expect((await fixed(repairOf(SUBCHART), "provider-disabled", "enable-provider")).commands).toMatch(
    /--set op.enabled=true$/,
  );
});

it("or by default", async () => {
  const { files } = await fixed(repairOf(SUBCHART), "provider-disabled", "enable-by-default");
  expect(files["values.yaml"]).toBe("op:\n  enabled: true # for now\n");
});

it("goes on to mend a CRD that, once switched on, comes too late", async () => {
  const chart = {
    "values.yaml": "crds: false\n",
    "templates/crd.yaml": onlyIf(".Values.crds", crd("Widget")),
    ...WIDGET,
  };
  const { fix } = await fixed(repairOf(chart), "provider-disabled", "enable-by-default");
  expect(fix.title).toBe("Make crds=true the default; then move the CRD widgets.acme.test to crds/");
});
