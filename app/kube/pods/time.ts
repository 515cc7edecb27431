// Letting time pass: pods start if they can, Jobs run, and what those make lets more pods start.
import { at } from "../../json/value.ts";
import { admitPodsOf } from "../admission/stages.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import type { KubeObject, ObjectRef, Refusal, StoredObject } from "../types.ts";
import { runJob } from "./jobs.ts";
import { runsToEnd } from "./products.ts";
import { type Requirement, requirementsOf } from "./requirements.ts";
import { type JobRun, unstartedIn } from "./state.ts";
import { isUnmet, suppliesIn, type Unmet } from "./supplies.ts";

/** What the cluster cannot know by itself. */
export interface Outlook {
  /** All that the deployment holds, written yet or not. What a pod needs of anything else is taken to be there. */
  planned: readonly StoredObject[];
  /** Set where the user vouches for the Jobs of unknown effect: the CRDs that they are taken to apply. */
  assumedCrds?: KubeObject[];
}

/** Why a workload does not become ready, or a Job does not finish. */
export type Stall =
  | { reason: "unmet"; unmet: Unmet[] }
  | { reason: "refused"; refusal: Refusal } // admission turns its pods down
  | { reason: "job-failed"; refusal: Refusal }
  | { reason: "suspended" }
  | { reason: "paused" }
  | { reason: "vanishes" } // a Job that is deleted as it ends
  | { reason: "never-ends" }; // a Pod that is restarted, and is waited for as a Job is

export interface Progress {
  stalls: Map<Entry, Stall>;
  /** What the pods that started are taken to have found. */
  presumed: { workload: ObjectRef; requirement: Requirement }[];
  jobs: JobRun[];
  /** Whether there was time for every pod to start. */
  isLong: boolean;
}

/** Without `only`, until nothing more can happen. With it, just long enough for those Jobs, unless they must wait. */
export async function passTime(cluster: Cluster, outlook: Outlook, only?: ObjectRef[]): Promise<Progress> {
  const progress: Progress = { stalls: new Map(), presumed: [], jobs: [], isLong: false };
  if (only) {
    const jobs = only.flatMap((ref) => cluster.find(ref) ?? []);
    await startAll(cluster, outlook, jobs, progress);
    if (progress.stalls.size === 0 && !progress.jobs.some(({ waits }) => waits)) return progress;
  }
  await startAll(cluster, outlook, unstartedIn(cluster.store, cluster.pods), progress);
  cluster.tick();
  return { ...progress, isLong: true };
}

async function startAll(cluster: Cluster, outlook: Outlook, all: Entry[], progress: Progress): Promise<void> {
  const isWaiting = (entry: Entry): boolean =>
    !cluster.pods.hasStarted(entry) && progress.stalls.get(entry)?.reason !== "job-failed";
  for (let waiting = all.filter(isWaiting); waiting.length > 0;) {
    const supplyOf = suppliesIn(cluster, outlook.planned);
    for (const entry of waiting) {
      const needs = requirementsOf(entry).map((each): Unmet => ({ ...each, ...supplyOf(each) }));
      const stall =
        (await obstacleOf(cluster, entry, needs)) ?? (await start(cluster, entry, outlook, progress));
      if (stall) {
        progress.stalls.set(entry, stall);
        continue;
      }
      progress.stalls.delete(entry);
      for (const requirement of needs.filter(({ state }) => state === "outside"))
        progress.presumed.push({ workload: entry.ref, requirement });
    }
    const left = waiting.filter(isWaiting);
    if (left.length === waiting.length) return;
    waiting = left;
  }
}

async function obstacleOf(cluster: Cluster, entry: Entry, needs: Unmet[]): Promise<Stall | undefined> {
  if (entry.ref.kind === "Job" && at(entry.object, "spec", "suspend") === true)
    return { reason: "suspended" };
  const refusal = await admitPodsOf(cluster, entry.ref);
  if (refusal) return { reason: "refused", refusal };
  const unmet = needs.filter(isUnmet);
  return unmet.length > 0 ? { reason: "unmet", unmet } : undefined;
}

async function start(
  cluster: Cluster,
  entry: Entry,
  outlook: Outlook,
  progress: Progress,
): Promise<Stall | undefined> {
  if (runsToEnd(entry.object)) {
    const run = await runJob(cluster, entry, outlook.assumedCrds);
    cluster.pods.jobs = [...cluster.pods.jobs, run];
    progress.jobs.push(run);
    if (run.refusal) return { reason: "job-failed", refusal: run.refusal };
  }
  cluster.pods.start(entry);
  return undefined;
}

/** Takes a stalled workload to have started after all, so that what follows can be judged. */
export function forceStart(cluster: Cluster, ref: ObjectRef): void {
  const entry = cluster.find(ref);
  if (!entry) return;
  cluster.pods.start(entry);
  cluster.tick();
}
