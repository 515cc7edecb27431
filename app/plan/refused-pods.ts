// Helm's waits, where admission refuses the pods that it waits for.
import { sameJson } from "../json/value.ts";
import { hasFlag } from "./other-flags.ts";
import type { Fault, Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";
import { creationErrors } from "./wording.ts";

const DEADLINE = "context deadline exceeded";
const TIMED_OUT = "timed out waiting for the condition";

async function withoutPods({ server }: Run, workloads: readonly ChartObject[]): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const subject of workloads) {
    const refusal = await server.refusalOfPods(subject.ref);
    if (!refusal) continue;
    const { kind, namespace, name } = subject.ref;
    const text = `resource ${kind}/${namespace}/${name} not ready. status: InProgress`;
    faults.push({ obstacle: { kind: "refused", subject, refusal }, text });
  }
  return faults;
}

/** Of a hook's objects, Helm waits for the Jobs to end. */
export async function awaitHookJobs(
  run: Run,
  objects: readonly ChartObject[],
  failure: string,
): Promise<void> {
  const { helm, flags } = run.scenario;
  const jobs = objects.filter(({ ref }) => ref.kind === "Job");
  run.checkpoint(await withoutPods(run, jobs), (texts) => {
    if (helm === 4 && !flags.legacyWait)
      return `${failure}${texts[0]}, message: Job in progress\n${DEADLINE}`;
    return helm === 2 ? TIMED_OUT : failure + creationErrors(helm, [TIMED_OUT]);
  });
}

export async function awaitWorkloads(run: Run, manifest: readonly ChartObject[]): Promise<void> {
  const { helm, flags } = run.scenario;
  const awaited = manifest.filter(({ ref }) => {
    if (ref.kind === "CronJob" || (ref.kind === "Job" && !hasFlag(run.scenario, "wait-for-jobs")))
      return false;
    // A workload that has not changed still has the pods that it had.
    return !sameJson(run.before.server.get(ref)?.spec, run.server.get(ref)?.spec);
  });
  run.checkpoint(await withoutPods(run, awaited), (texts) =>
    helm === 2 ? TIMED_OUT : [...(helm === 4 && !flags.legacyWait ? texts : []), DEADLINE].join("\n"),
  );
}
