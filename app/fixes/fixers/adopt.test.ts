import { expect, it } from "vitest";
import { crd, ownedBy } from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const CHART = { "templates/crd.yaml": crd("Widget") };

it.each(["adopt", "take-ownership"])("%s takes a CRD over, and warns of the uninstall", async (id) => {
  const { live, fix } = await fixed(repairOf(CHART, { cluster: crd("Widget") }), "ownership-conflict", id);
  expect(live("CustomResourceDefinition").metadata).toMatchObject(ownedBy("demo"));
  expect(fix.cost).toContain("an uninstall deletes the CRDs");
});

it("puts taking from another release last", async () => {
  const { fixes } = await offered(
    repairOf(CHART, { cluster: crd("Widget", ownedBy("other")) }),
    "ownership-conflict",
  );
  expect(fixes.map(({ id }) => id)).toEqual(["add-crd-switch", "adopt", "take-ownership"]);
});

it("forces a conflict with another field manager under Helm 4", async () => {
  const repair = repairOf({ "crds/crd.yaml": crd("Widget") }, { cluster: crd("Widget", { fields: {} }) });
  expect((await fixed(repair, "ownership-conflict", "force-conflicts")).commands).toMatch(
    /--force-conflicts$/,
  );
});
