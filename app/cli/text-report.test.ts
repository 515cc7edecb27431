import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { lampCrd } from "../rules/manual-examples.ts";
import { wrap } from "./text-layout.ts";
import { textReport } from "./text-report.ts";

const printed = async (options) =>
  textReport(await reportOn({ "templates/crd.yaml": lampCrd() }, options), {
    paint: (_, text) => text,
    width: 100,
  });

test("a pass has a tick only if it has no warning", async () => {
  expect(await printed({})).toContain("✔ Installs cleanly");
  const warned = await printed({ flags: "--skip-crds" });
  expect(warned).toContain("▲ Installs, but");
  expect(warned).not.toMatch(/✔ installs/i);
});

test("a huge word is cut into lines, and none of it is lost", () => {
  const lines = wrap("x".repeat(1000), 100);
  expect(lines.join("")).toHaveLength(1000);
  expect(lines).toHaveLength(5);
});

test("the order names each step as its deployer does", async () => {
  const wave = (number) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: c${number}, annotations: { argocd.argoproj.io/sync-wave: "${number}" } }\n`;
  const report = await reportOn(
    { "templates/a.yaml": wave(2), "templates/b.yaml": wave(10) },
    { flags: "--deployer argocd" },
  );
  expect(textReport(report, { paint: (_, text) => text, width: 100 })).toContain(
    "✔ Sync wave 2   apply  ConfigMap/c2\n  ✔ Sync wave 10  apply  ConfigMap/c10",
  );
});
