import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { crd, resource } from "../deployment/testing/manifests.ts";

const findingsOn = async (lamp, desk) =>
  (
    await reportOn(
      {
        "crds/all.yaml": [crd("Lamp"), crd("Desk")],
        "templates/all.yaml": [
          resource("Lamp", { spec: { size: lamp } }),
          resource("Desk", { spec: { size: desk } }),
        ],
      },
      { flags: "--helm 3" },
    )
  ).findings;

test("kinds that get the same complaint are one finding, which says it once", async () => {
  const [finding, ...others] = await findingsOn("1", "2");
  expect(others).toEqual([]);
  expect(finding.objects).toEqual(["Desk/main", "Lamp/main"]);
  expect(finding.message).toMatch(/rules: spec.size must be of type integer, not string$/);
  expect(finding.details).toBeUndefined();
});

test("kinds with different complaints are a finding each", async () => {
  expect(await findingsOn("1", true)).toHaveLength(2);
});
