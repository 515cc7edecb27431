// What --wait adds to an install or upgrade.
import type { Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";

export function waitForPods(run: Run, manifest: readonly ChartObject[]): void {
  if (!run.scenario.flags.wait && !run.scenario.flags.atomic) return;
  run.server.settle();
  run.running = [...run.running, ...manifest];
}
