// What --atomic does after a failure: a whole uninstall or rollback, which can fail in its turn.
import { build } from "./gate.ts";
import { runHooks } from "./hooks.ts";
import { Run } from "./run.ts";
import type { ChartObject, Release } from "./trace.ts";
import { bracketed, failurePrefix } from "./wording.ts";
import { pruneAll, updateAll } from "./writes.ts";

/** `undo` acts on the cluster as the failure left it. */
export async function undoIfAtomic(run: Run, undo: (undoing: Run) => Promise<void>): Promise<void> {
  const { stopped, scenario, traits } = run;
  if (!stopped || !scenario.flags.atomic) return;
  const undoing = new Run({ ...run.before, server: stopped.server }, run.source, scenario);
  undoing.serverSide = run.serverSide;
  await undo(undoing);

  for (const { subject, removed, reached } of undoing.steps.flatMap(({ touches }) => touches))
    if (reached && removed?.length) run.sideDeletions.push({ subject, removed, by: "atomic" });
  const { operation, release } = scenario;
  const [doing, done] =
    operation === "install" ? ["uninstalling", "uninstalled"] : ["rolling back", "rolled back"];
  const cause = undoing.stopped
    ? `an error occurred while ${doing} the release. original ${operation} error: ${stopped.cause}: ${undoing.stopped.cause}`
    : `release ${release} failed, and has been ${done} due to ${traits.atomicFlag} being set: ${stopped.cause}`;
  run.stopped = {
    cause,
    message: failurePrefix(scenario) + cause.trimEnd(),
    server: (undoing.stopped ?? undoing).server,
  };
  run.undoFailure = undoing.failures[0];
}

/** From the manifest of a failed upgrade back to the release before it. */
export async function rollBack(run: Run, failed: ChartObject[], { manifest, hooks }: Release): Promise<void> {
  run.begin("check", "check");
  for (const [objects, which] of [
    [failed, "current"],
    [manifest, "new"],
  ] as const) {
    run.checkpoint(
      build(run, objects, { validate: false, stored: true }),
      (texts) => `unable to build kubernetes objects from ${which} release manifest: ${bracketed(texts)}`,
    );
  }
  await runHooks(run, hooks, "pre-rollback");
  run.begin("release", "apply");
  await updateAll(run, manifest, failed, { takesOverUpdates: true });
  await pruneAll(run, failed, manifest);
  await runHooks(run, hooks, "post-rollback");
}
