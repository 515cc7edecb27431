// What --wait adds to an install or upgrade.
import { awaitWorkloads } from "./refused-pods.ts";
import type { Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";

export async function waitForPods(run: Run, manifest: readonly ChartObject[]): Promise<void> {
  if (!run.scenario.flags.wait && !run.scenario.flags.atomic) return;
  await awaitWorkloads(run, manifest);
  run.server.settle();
  run.running = [...run.running, ...manifest];
}
