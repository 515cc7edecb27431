import { expect, test } from "vitest";
import { diagnoseRepair } from "../repair/repair.ts";
import { lamp, lampCrd } from "../rules/manual-examples.ts";
import { markAsOwned } from "./commands/build.ts";
import { repairOf } from "./testing/fixing.ts";
import { runTrial } from "./trial.ts";

const FILES = { "templates/crd.yaml": lampCrd(), "templates/lamp.yaml": lamp() };

test.each([
  ["helm", { resetThenReuseValues: true }, true],
  ["flux", { resetThenReuseValues: true }, false],
  ["argocd", { noHooks: true }, false],
  ["kubectl", { noHooks: true }, true],
  ["kubectl", { skipCrds: true }, false],
])("under %s, a fix with %o can be tried: %s", async (deployer, flags, tried) => {
  const situation = await diagnoseRepair(repairOf(FILES, { deployer }));
  expect(!!(await runTrial({ title: "", cost: "", flags }, situation))).toBe(tried);
});

test.each([
  ["helm", 2],
  ["flux", 2],
  ["argocd", 0],
  ["kubectl", 0],
])("under %s, %i commands mark an object as the release's", async (deployer, count) => {
  const { trace } = await diagnoseRepair(repairOf(FILES, { deployer }));
  expect(markAsOwned(trace.objects, trace)).toHaveLength(count);
});
