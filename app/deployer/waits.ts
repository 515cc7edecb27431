// Waiting, for every deployer: time passes, and what does not become ready, end or go is a failure.
import { type ChartObject, crdsAmong, identityOn, namespaceOn } from "../deployment/objects.ts";
import { at } from "../json/value.ts";
import { nameConflictOf } from "../kube/crds/status.ts";
import { finalizersOf } from "../kube/pods/finalizers.ts";
import { runsToEnd } from "../kube/pods/products.ts";
import type { Outlook, Stall } from "../kube/pods/time.ts";
import type { KubeObject } from "../kube/types.ts";
import type { Unchecked } from "../trace/trace.ts";
import type { NewFailure, Run } from "./run.ts";

function outlookOf({ planned, failures, deployment }: Run): Outlook {
  // The run goes on as if each failure were mended, so no pod waits for an object whose kind was not served.
  const unsent = new Set(failures.map(({ cause }) => cause.kind === "no-such-kind" && cause.subject));
  const shipped = (): KubeObject[] =>
    crdsAmong(planned).flatMap(({ delivery, object }) => (delivery === "crds" ? [object] : []));
  return {
    planned: failures.length > 0 ? planned.filter((each) => !unsent.has(each)) : planned,
    assumedCrds: deployment.flags.assumeJobs ? shipped() : undefined,
  };
}

/** Gives the stall of each workload that has one. */
async function passTime(
  run: Run,
  only?: readonly ChartObject[],
): Promise<(subject: ChartObject) => Stall | undefined> {
  const { server } = run;
  const { stalls, presumed, jobs, isLong } = await server.passTime(
    outlookOf(run),
    only?.map(({ ref }) => ref),
  );
  const written =
    only && !isLong ? only : run.steps.flatMap(({ touches }) => touches.map(({ subject }) => subject));
  const subjects = new Map(written.map((each) => [identityOn(server, each.ref), each]));
  for (const job of jobs) {
    const subject = subjects.get(identityOn(server, job.job));
    const step = run.steps.length - 1;
    if (subject) run.jobs.push({ ...job, subject, step, failuresBefore: run.failures.length });
  }
  for (const { workload, requirement } of presumed) {
    const subject = subjects.get(identityOn(server, workload));
    if (subject) run.presumed.push({ subject, requirement, jobsBefore: run.jobs.length });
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
  const stallOf = await passTime(run, awaited);
  return awaited.flatMap((subject) =>
    stalled(
      run,
      subject,
      stallOf(subject) ?? (runsToEnd(subject.object) ? undefined : { reason: "never-ends" }),
    ),
  );
}

/** Those of the awaited CRDs that never become ready, because others have their names. */
export function withNamesTaken(
  { server }: Run,
  awaited: readonly ChartObject[],
  textOf: (crd: ChartObject, conflict: string) => string,
): NewFailure[] {
  return crdsAmong(awaited).flatMap((subject): NewFailure[] => {
    const conflict = nameConflictOf(server.get(subject.ref));
    return conflict ? [{ cause: { kind: "names-taken", subject }, text: textOf(subject, conflict) }] : [];
  });
}

/** A finalizer on a built-in object, or on a resource of a kind whose operator is not seen, may or may not be removed. */
function unknownFinalizers({ before, server }: Run, deleted: readonly ChartObject[]): Unchecked[] {
  const unknown = deleted.find(
    ({ ref }) =>
      !server.get(ref) &&
      finalizersOf(before.server.get(ref) ?? {}).length > 0 &&
      !before.server.hasOperator(ref),
  );
  if (!unknown) return [];
  return [
    {
      what: `whether the finalizer of ${unknown.label} is removed`,
      why: "The deletion waits for it, and no workload in the chart or the cluster files is known to remove it.",
    },
  ];
}

/** Those of the deleted objects that a finalizer keeps for good. */
export function undeleted(run: Run, deleted: readonly ChartObject[]): NewFailure[] {
  const { server } = run;
  run.unchecked.push(...unknownFinalizers(run, deleted));
  return deleted.flatMap((subject): NewFailure[] => {
    const hold = server.holdOn(subject.ref);
    if (!hold) return [];
    const { kind, name } = subject.ref;
    const namespace = namespaceOn(server, subject.ref);
    const text = `resource ${kind}/${namespace}/${name} still exists. status: Terminating, message: Resource scheduled for deletion`;
    return [{ cause: { kind: "held", subject, hold }, text }];
  });
}
