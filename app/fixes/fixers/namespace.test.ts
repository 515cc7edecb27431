import { expect, it } from "vitest";
import { configMap } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

it.each(["create-namespace", "add-namespace"])("%s supplies a missing namespace", async (id) => {
  const { live } = await fixed(
    repairOf({ "templates/a.yaml": configMap("a", { namespace: "jobs" }) }),
    "missing-namespace",
    id,
  );
  expect(live("Namespace", "jobs")).toBeDefined();
});
