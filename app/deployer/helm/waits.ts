// What Helm waits for, and what it says when the wait runs out.
import type { ChartObject } from "../../deployment/objects.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import { sameJson } from "../../json/value.ts";
import { unready, startPods } from "../waits.ts";
import { HelmRun } from "./run.ts";
import { DEADLINE, TIMED_OUT } from "./wording.ts";

export function watchesStatus({ traits, deployment }: HelmRun): boolean {
  return traits.watchesStatus && !deployment.flags.legacyWait;
}

/** Of a hook's objects, Helm waits for the Jobs to end. */
export async function awaitHookJobs(
  run: HelmRun,
  objects: readonly ChartObject[],
  failure: string,
): Promise<void> {
  const { namesHooks, creationErrors } = run.traits.wording;
  const jobs = objects.filter(({ ref }) => ref.kind === "Job");
  run.checkpoint(await unready(run, jobs), (texts) =>
    watchesStatus(run)
      ? `${failure}${texts[0]}, message: Job in progress\n${DEADLINE}`
      : (namesHooks ? failure : "") + creationErrors([TIMED_OUT]),
  );
}

/** What --wait adds to an install or upgrade. */
export async function waitForPods(run: HelmRun, manifest: readonly ChartObject[]): Promise<void> {
  const { deployment, traits } = run;
  if (!deployment.flags.wait && !deployment.flags.atomic) return;
  const awaited = manifest.filter(({ ref }) => {
    if (ref.kind === "CronJob" || (ref.kind === "Job" && !hasFlag(deployment, "wait-for-jobs"))) return false;
    // A workload that has not changed still has the pods that it had.
    return !sameJson(run.before.server.get(ref)?.spec, run.server.get(ref)?.spec);
  });
  run.checkpoint(await unready(run, awaited), (texts) =>
    [...(watchesStatus(run) ? texts : []), traits.wording.timeout].join("\n"),
  );
  startPods(run, manifest);
}
