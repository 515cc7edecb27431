// What --wait and --atomic add to an install or upgrade.
import { failurePrefix } from "./wording.ts";
import type { Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";

export function waitForPods(run: Run, manifest: readonly ChartObject[]): void {
  if (!run.scenario.flags.wait && !run.scenario.flags.atomic) return;
  run.server.settle();
  run.running = [...run.running, ...manifest];
}

/** After a failure, Helm deletes what the release gained, adopted objects included. */
export function undoIfAtomic(run: Run, gained: readonly ChartObject[]): void {
  const { stopped, scenario } = run;
  if (!stopped || !scenario.flags.atomic) return;
  for (const subject of gained) {
    const { removed } = stopped.server.delete(subject.ref);
    if (removed.length > 0) run.sideDeletions.push({ subject, removed, by: "atomic" });
  }
  const prefix = failurePrefix(scenario);
  const undone = scenario.operation === "install" ? "uninstalled" : "rolled back";
  const flag = scenario.helm === 4 ? "rollback-on-failure" : "atomic";
  const cause = stopped.message.slice(prefix.length);
  stopped.message = `${prefix}release ${scenario.release} failed, and has been ${undone} due to ${flag} being set: ${cause}`;
}
