import type { ChartObject } from "../../deployment/objects.ts";
import { nextRevision, type Release, revisionsOf } from "../../release/release.ts";
import type { Trace } from "../../trace/trace.ts";
import { build } from "../check.ts";
import { bracketed } from "../client-errors.ts";
import { finishUnstarted, finishWith } from "./finish.ts";
import { runHooks } from "./hooks.ts";
import { plan } from "./planned.ts";
import { refuseForHistory } from "./release-state.ts";
import { type HelmRun, CHECK, RELEASE } from "./run.ts";
import { waitForPods } from "./waits.ts";
import { pruneAll, updateAll } from "./writes.ts";

/** It starts from the last revision, whatever became of that. */
export async function rollback(run: HelmRun): Promise<Trace> {
  const { last, deployment } = run;
  if (!last) {
    refuseForHistory(run, "absent", "release: not found");
    return finishUnstarted(run);
  }
  const target = revisionsOf(last).find(({ revision }) => revision === deployment.revision);
  if (!target) {
    refuseForHistory(run, "no-revision", `release has no ${deployment.revision} version`);
    return finishUnstarted(run);
  }
  if (!deployment.flags.dryRun) await rollBack(run, last.manifest, target);
  const { chart, manifest, hooks } = target;
  const release = nextRevision(last, { ...target, serverSide: run.serverSide });
  return finishWith(run, release, { chart, objects: [...manifest, ...hooks], previous: last, target });
}

/** From one manifest back to an earlier revision. Nothing is rendered, adopted or checked for its owner. */
export async function rollBack(run: HelmRun, current: ChartObject[], target: Release): Promise<void> {
  const { manifest, hooks } = target;
  const { flags } = run.deployment;
  run.serverSide =
    run.traits.serverSideApply && !flags.clientSide && (target.serverSide || !!flags.serverSide);
  run.begin(CHECK);
  for (const [objects, which] of [
    [current, "current"],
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
  await updateAll(run, manifest, current, { takesOverUpdates: true });
  await pruneAll(run, current, manifest);
  if (run.deployment.operation === "rollback") await waitForPods(run, manifest);
  await runHooks(run, hooks, "post-rollback");
}
