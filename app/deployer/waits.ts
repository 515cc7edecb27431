// Waiting, for every deployer: time passes, and what does not become ready, end or go is a failure.
import { type ChartObject, crdsAmong, identityOn, namespaceOn } from "../deployment/objects.ts";
import { at } from "../json/value.ts";
import { runsToEnd } from "../kube/pods/products.ts";
import type { Outlook, Stall } from "../kube/pods/time.ts";
import type { ObjectRef } from "../kube/types.ts";
import type { NewFailure, Run } from "./run.ts";

function outlookOf({ planned, deployment }: Run): Outlook {
  const shipped = crdsAmong(planned).filter(({ delivery }) => delivery === "crds");
  return {
    planned,
    assumedCrds: deployment.flags.assumeJobs ? shipped.map(({ object }) => object) : undefined,
  };
}

/** Gives the stall of each workload that has one. */
async function passTime(run: Run, only?: ObjectRef[]): Promise<(subject: ChartObject) => Stall | undefined> {
  const { server, planned } = run;
  const { stalls, presumed, jobs, isLong } = await server.passTime(outlookOf(run), only);
  const written = run.steps.flatMap(({ touches }) => touches.map(({ subject }) => subject));
  const subjects = new Map([...planned, ...written].map((each) => [identityOn(server, each.ref), each]));
  const subjectOf = (ref: ObjectRef): ChartObject | undefined => subjects.get(identityOn(server, ref));
  for (const { workload, requirement } of presumed) {
    const subject = subjectOf(workload);
    if (subject) run.presumed.push({ subject, requirement });
  }
  for (const job of jobs) {
    const subject = subjectOf(job.job);
    const step = run.steps.length - 1;
    if (subject) run.jobs.push({ ...job, subject, step, failuresBefore: run.failures.length });
  }
  if (isLong) run.running = [...new Set([...run.running, ...written.filter(({ ref }) => server.get(ref))])];
  const byIdentity = new Map([...stalls].map(([{ ref }, stall]) => [identityOn(server, ref), stall]));
  return ({ ref }) => byIdentity.get(identityOn(server, ref));
}

/** How kstatus, which Helm 4 and Flux ask, describes a workload whose pods do not start. */
function statusOf({ ref: { kind }, object, hook }: ChartObject, { reason }: Stall): string {
  const replicas = Number(at(object, "spec", "replicas") ?? 1);
  if (reason === "job-failed") return "Failed, message: Job Failed. failed: 1/1";
  const progress = (): string => {
    if (kind === "Job") return reason === "suspended" && !hook ? "Job not started" : "Job in progress";
    if (kind === "Pod") return hook ? "Pod in progress" : "Pod is in the Pending phase";
    if (reason === "refused") return `Replicas: 0/${replicas}`;
    if (kind !== "StatefulSet") return `Available: 0/${replicas}`;
    const inTurn = replicas > 1 && at(object, "spec", "podManagementPolicy") !== "Parallel";
    return `${inTurn ? "Replicas: 1" : "Ready: 0"}/${replicas}`;
  };
  return `InProgress, message: ${progress()}`;
}

function stalled(run: Run, subject: ChartObject, stall: Stall | undefined): NewFailure[] {
  if (!stall) return [];
  const { kind, namespace, name } = subject.ref;
  return [
    {
      cause:
        stall.reason === "refused"
          ? { kind: "refused", subject, refusal: stall.refusal }
          : { kind: "stalled", subject, stall },
      text: `resource ${kind}/${namespace}/${name} not ready. status: ${statusOf(subject, stall)}`,
      bypass: () => run.server.forceStart(subject.ref),
    },
  ];
}

/** Lets time pass until nothing more can start. Gives those of `awaited` that are not ready, or for a Job not finished. */
export async function unready(run: Run, awaited: readonly ChartObject[]): Promise<NewFailure[]> {
  const stallOf = await passTime(run);
  return awaited.flatMap((subject) => stalled(run, subject, stallOf(subject)));
}

/** Waits for the Jobs and Pods among hooks to end, which is too short for other pods to start. */
export async function unfinished(run: Run, hooks: readonly ChartObject[]): Promise<NewFailure[]> {
  const awaited = hooks.filter(({ ref, object }) => runsToEnd(object) || ref.kind === "Pod");
  if (awaited.length === 0) return [];
  const stallOf = await passTime(
    run,
    awaited.map(({ ref }) => ref),
  );
  return awaited.flatMap((subject) =>
    stalled(
      run,
      subject,
      stallOf(subject) ?? (runsToEnd(subject.object) ? undefined : { reason: "never-ends" }),
    ),
  );
}

/** Those of the deleted objects that a finalizer keeps for good. */
export function undeleted({ server }: Run, deleted: readonly ChartObject[]): NewFailure[] {
  return deleted.flatMap((subject): NewFailure[] => {
    const hold = server.holdOn(subject.ref);
    if (!hold) return [];
    const { kind, name } = subject.ref;
    const namespace = namespaceOn(server, subject.ref);
    const text = `resource ${kind}/${namespace}/${name} still exists. status: Terminating, message: Resource scheduled for deletion`;
    return [{ cause: { kind: "held", subject, hold }, text }];
  });
}
