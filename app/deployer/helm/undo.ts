// What --atomic does after a failure: a whole uninstall or rollback, which can fail in its turn.
import { flagName } from "../../deployment/flags.ts";
import { HelmRun } from "./run.ts";

/** `undo` acts on the cluster as the failure left it. There is none where no revision ever succeeded. */
export async function undoIfAtomic(
  run: HelmRun,
  undo: ((undoing: HelmRun) => Promise<void>) | undefined,
): Promise<void> {
  const { stopped, deployment, traits } = run;
  if (!stopped || !deployment.flags.atomic) return;
  if (!undo) {
    const error = `unable to find a previously successful release when attempting to rollback. original upgrade error: ${stopped.error}`;
    run.stopped = { ...stopped, error, message: run.errors.prefix + error.trimEnd() };
    return;
  }
  const undoing = new HelmRun({ ...run.before, server: stopped.server }, deployment, traits);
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
