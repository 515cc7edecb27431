import { expect, it } from "vitest";
import { about, configMap, crd, onlyIf } from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

it("uses the chart's own switch, and creates the CRDs that the cluster lacks", async () => {
  const chart = {
    "values.yaml": "crds: true\n",
    "templates/crds.yaml": onlyIf(".Values.crds", [crd("Widget"), crd("Gadget")]),
  };
  const { commands, live } = await fixed(
    repairOf(chart, { cluster: crd("Widget") }),
    "ownership-conflict",
    "switch-crds-off",
  );
  expect(commands).toMatch(/--set crds=false$/);
  expect(live("CustomResourceDefinition", "gadgets.acme.test")).toBeDefined();
});

it("does not use a switch that takes other objects with it", async () => {
  const chart = {
    "values.yaml": "all: true\n",
    "templates/all.yaml": onlyIf(".Values.all", [crd("Widget"), configMap()]),
  };
  const { fixes } = await offered(repairOf(chart, { cluster: crd("Widget") }), "ownership-conflict");
  expect(fixes.map(({ id }) => id)).toEqual(["adopt", "take-ownership", "add-crd-switch"]);
});

it("adds a switch, and turns it off for a subchart's second alias", async () => {
  const dependencies = ["blue", "green"].map((alias) => ({ name: "op", version: "1.0.0", alias }));
  const chart = {
    "Chart.yaml": about("shop", { dependencies }),
    "charts/op/templates/crd.yaml": crd("Widget"),
  };
  const { files, commands } = await fixed(repairOf(chart, { helm: 3 }), "duplicate-crd", "add-crd-switch");
  expect(files["charts/op/values.yaml"]).toBe("installCRDs: true\n");
  expect(commands).toMatch(/--set green.installCRDs=false$/);
});

it("keeps the release's values when it gives an upgrade its first flag", async () => {
  const chart = {
    "values.yaml": "crds: true\n",
    "templates/crd.yaml": onlyIf(".Values.crds", crd("Widget")),
  };
  const previousValues = [{ kind: "set", text: "size=3" }];
  const repair = repairOf(chart, { previous: { "crds/crd.yaml": crd("Widget") }, previousValues });
  expect((await fixed(repair, "ownership-conflict", "switch-crds-off")).commands).toMatch(
    /--set size=3 --set crds=false$/,
  );
});
