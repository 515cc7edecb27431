// What Helm waits for, and what it says when the wait runs out.
import { type ChartObject, labelOf } from "../../deployment/objects.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import { at, type Json, textAt } from "../../json/value.ts";
import { runsToEnd } from "../../kube/pods/products.ts";
import type { NewFailure } from "../run.ts";
import { undeleted, unfinished, unready } from "../waits.ts";
import type { HelmRun } from "./run.ts";
import { DEADLINE, TIMED_OUT } from "./wording.ts";

export function watchesStatus({ traits, deployment }: HelmRun): boolean {
  return traits.watchesStatus && !deployment.flags.legacyWait;
}

function failedJob({ cause }: NewFailure): string | undefined {
  return cause.kind === "stalled" && cause.stall.reason === "job-failed" ? cause.subject.ref.name : undefined;
}

/** Of a hook's objects, Helm waits for the Jobs and Pods to end. */
export async function awaitHookJobs(
  run: HelmRun,
  objects: readonly ChartObject[],
  failure: string,
): Promise<void> {
  const { namesHooks, creationErrors } = run.traits.wording;
  const failures = await unfinished(run, objects);
  const [failed] = failures.map(failedJob);
  run.checkpoint(failures, (texts) =>
    watchesStatus(run)
      ? `${failure}${texts[0]}${failed ? "" : `\n${DEADLINE}`}`
      : (namesHooks ? failure : "") +
        creationErrors([failed ? `job ${failed} failed: BackoffLimitExceeded` : TIMED_OUT]),
  );
}

function scaled(amount: Json | undefined, total: number, round: (exact: number) => number): number {
  return typeof amount === "string" ? round((parseFloat(amount) * total) / 100) : Number(amount ?? 0);
}

/** Whether Helm takes a workload for ready though none of its pods is. Before kstatus, it allows for `maxUnavailable`. */
function passesUnready(run: HelmRun, { ref }: ChartObject): boolean {
  const spec = run.server.get(ref)?.spec;
  const strategy = at(spec, "strategy") ?? at(spec, "updateStrategy");
  const rolling = (key: string): Json | undefined => at(strategy, "rollingUpdate", key);
  const onDelete = textAt(strategy, "type") === "OnDelete";
  // To kstatus a Job is current once it has started, which a suspended one has not.
  if (ref.kind === "Job")
    return !hasFlag(run.deployment, "wait-for-jobs") && !(watchesStatus(run) && at(spec, "suspend") === true);
  if (ref.kind === "StatefulSet") return onDelete;
  if (at(spec, "paused") === true) return true;
  if (watchesStatus(run)) return false;
  // The cluster is taken to have one node.
  if (ref.kind === "DaemonSet") return onDelete || scaled(rolling("maxUnavailable"), 1, Math.ceil) >= 1;
  if (ref.kind !== "Deployment" || textAt(strategy, "type") === "Recreate") return false;
  const replicas = Number(at(spec, "replicas") ?? 1);
  const unavailable = scaled(rolling("maxUnavailable"), replicas, Math.floor);
  return (unavailable || Number(scaled(rolling("maxSurge"), replicas, Math.ceil) === 0)) >= replicas;
}

function timedOut(run: HelmRun): (texts: string[]) => string {
  return (texts) => [...(watchesStatus(run) ? texts : []), run.traits.wording.timeout].join("\n");
}

/** What --wait adds to an install or upgrade. */
export async function waitForPods(run: HelmRun, manifest: readonly ChartObject[]): Promise<void> {
  const { flags } = run.deployment;
  if (!flags.wait && !flags.atomic) return;
  const awaited = manifest.filter((subject) => !passesUnready(run, subject));
  run.checkpoint(await unready(run, awaited), timedOut(run));
  const shortLived = manifest.find(({ ref, object }) => ref.kind === "Pod" && runsToEnd(object));
  if (shortLived && !watchesStatus(run)) {
    run.unchecked.push({
      what: `whether ${labelOf(shortLived.ref)} ends before Helm sees it ready`,
      why: "Helm waits for a Pod to be ready, which one that has ended never is. Make it a Job.",
    });
  }
}

/** What --wait adds to an uninstall. */
export function waitForDeletion(run: HelmRun, manifest: readonly ChartObject[]): void {
  if (!run.deployment.flags.wait || run.traits.tiller) return;
  const wrap = timedOut(run);
  run.checkpoint(
    undeleted(run, manifest),
    (texts) => `uninstallation completed with 1 error(s): ${wrap(texts)}`,
  );
}
