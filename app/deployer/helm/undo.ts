// What --atomic does after a failure: a whole uninstall or rollback, which can fail in its turn.
import { flagName } from "../../deployment/flags.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import type { Release } from "../../release/release.ts";
import { build } from "../check.ts";
import { bracketed } from "../client-errors.ts";
import { runHooks } from "./hooks.ts";
import { plan } from "./planned.ts";
import { HelmRun, CHECK, RELEASE } from "./run.ts";
import { pruneAll, updateAll } from "./writes.ts";

/** `undo` acts on the cluster as the failure left it. */
export async function undoIfAtomic(run: HelmRun, undo: (undoing: HelmRun) => Promise<void>): Promise<void> {
  const { stopped, deployment, traits } = run;
  if (!stopped || !deployment.flags.atomic) return;
  const undoing = new HelmRun({ ...run.before, server: stopped.server }, deployment, traits);
  undoing.serverSide = run.serverSide;
  await undo(undoing);

  for (const { subject, removed, reached } of undoing.steps.flatMap(({ touches }) => touches))
    if (reached && removed?.length) run.sideDeletions.push({ subject, removed, by: "atomic" });
  const { operation, release } = deployment;
  const [doing, done] =
    operation === "install" ? ["uninstalling", "uninstalled"] : ["rolling back", "rolled back"];
  const error = undoing.stopped
    ? `an error occurred while ${doing} the release. original ${operation} error: ${stopped.error}: ${undoing.stopped.error}`
    : `release ${release} failed, and has been ${done} due to ${flagName("atomic", deployment.helm)} being set: ${stopped.error}`;
  run.stopped = {
    error,
    message: run.errors.prefix + error.trimEnd(),
    server: (undoing.stopped ?? undoing).server,
  };
  run.undoFailure = undoing.failures[0];
}

/** From the manifest of a failed upgrade back to the release before it. */
export async function rollBack(
  run: HelmRun,
  failed: ChartObject[],
  { manifest, hooks }: Release,
): Promise<void> {
  run.begin(CHECK);
  for (const [objects, which] of [
    [failed, "current"],
    [manifest, "new"],
  ] as const) {
    run.checkpoint(
      build(run, objects, { validate: false, stored: true }),
      (texts) => `unable to build kubernetes objects from ${which} release manifest: ${bracketed(texts)}`,
    );
  }
  plan(run, [...manifest, ...hooks]);
  await runHooks(run, hooks, "pre-rollback");
  run.begin(RELEASE);
  await updateAll(run, manifest, failed, { takesOverUpdates: true });
  await pruneAll(run, failed, manifest);
  await runHooks(run, hooks, "post-rollback");
}
