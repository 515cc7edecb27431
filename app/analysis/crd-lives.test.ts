import { expect, test } from "vitest";
import { crd, hook, KEEP, onlyIf, ownedBy, resource } from "../deployment/testing/manifests.ts";
import { completeReport } from "./complete.ts";
import { check } from "./testing/check.ts";

/** By kind: install, upgrade, --skip-crds, uninstall. */
async function lives(chart, options?) {
  const { ledger } = await completeReport(await check(chart, options));
  return Object.fromEntries(ledger.map(({ kind, life }) => [kind, Object.values(life).join(" ")]));
}

const EVERY_WAY = {
  "crds/a.yaml": crd("Attic"),
  "templates/all.yaml": [
    crd("Bed"),
    crd("Cot", { annotations: KEEP }),
    crd("Desk", { annotations: hook("pre-install") }),
  ],
};

test.each([{}, { flags: "--dry-run=server" }, { uninstall: true }, { flags: "--helm 3" }])(
  "a CRD's life follows from the way that it is delivered, with %j",
  async (options) => {
    expect(await lives(EVERY_WAY, options)).toEqual({
      Attic: "created left skipped left",
      Bed: "created updated created deleted",
      Cot: "created updated created kept",
      Desk: "created left created left",
    });
  },
);

test.each([
  ["", "updated"],
  ["--server-side=false", "refused"],
  ["--no-hooks", "skipped"],
])(
  "a CRD hook that runs again on an upgrade with %j is %s, as in that upgrade's own plan",
  async (flags, fate) => {
    const chart = { "templates/a.yaml": crd("Desk", { annotations: hook("pre-install,pre-upgrade") }) };
    expect((await lives(chart, { flags })).Desk.split(" ")[1]).toBe(fate);
  },
);

test("a CRD that is rendered on install only is deleted by the next upgrade", async () => {
  const chart = { "templates/a.yaml": onlyIf(".Release.IsInstall", crd("Bed")) };
  expect(await lives(chart)).toEqual({ Bed: "created deleted created deleted" });
});

test("a CRD that an upgrade adds to crds/ is skipped, though an install creates it", async () => {
  expect(await lives({ "crds/a.yaml": crd("Attic") }, { previous: {} })).toEqual({
    Attic: "created skipped skipped left",
  });
});

test("a CRD that only the cluster has is left by everything", async () => {
  const cluster = [crd("Lamp", ownedBy("lights", "system"))];
  expect(await lives({ "templates/a.yaml": resource("Lamp") }, { cluster })).toEqual({
    Lamp: "left left left left",
  });
});
