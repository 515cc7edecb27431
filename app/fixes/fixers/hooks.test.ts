import { expect, it } from "vitest";
import { crd, hook, resource } from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const LATE = { "templates/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };

it("makes a resource a post-install and post-upgrade hook", async () => {
  const { live } = await fixed(repairOf(LATE), "crd-too-late", "post-install-hook");
  expect(live("Widget").metadata.annotations).toEqual(hook("post-install,post-upgrade"));
});

it("makes no hook that --no-hooks would skip", async () => {
  const { fixes } = await offered(repairOf(LATE, { flags: { noHooks: true } }), "crd-too-late");
  expect(fixes.map(({ id }) => id)).toEqual(["move-to-crds", "apply-crds", "crd-chart"]);
});

it("gives a CRD hook a lower weight than the hook that needs it", async () => {
  const chart = {
    "templates/crd.yaml": crd("Widget", { annotations: hook("pre-install", 5) }),
    "templates/widget.yaml": resource("Widget", { annotations: hook("pre-install", -3) }),
  };
  const { files } = await fixed(repairOf(chart), "hook-order", "hook-weights");
  expect(files["templates/crd.yaml"]).toContain('helm.sh/hook-weight: "-4"');
});

it("skips a CRD hook that Helm 3 would run again", async () => {
  const chart = { "templates/crd.yaml": crd("Widget", { annotations: hook("pre-install,pre-upgrade") }) };
  const { commands } = await fixed(
    repairOf(chart, { previous: chart, helm: 3 }),
    "ownership-conflict",
    "skip-hooks",
  );
  expect(commands).toMatch(/--no-hooks$/);
});

it("has Helm delete what a hook left behind", async () => {
  const annotations = hook("post-install,post-upgrade", 0, "hook-failed");
  const chart = {
    "crds/crd.yaml": crd("Widget"),
    "templates/widget.yaml": resource("Widget", { annotations }),
  };
  const { files } = await fixed(
    repairOf(chart, { previous: chart, helm: 3 }),
    "ownership-conflict",
    "replace-leftover",
  );
  expect(files["templates/widget.yaml"]).toContain("hook-delete-policy: before-hook-creation,hook-failed");
});
