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
