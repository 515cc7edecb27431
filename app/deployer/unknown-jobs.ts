// Where the outcome might differ if a Job did more than its manifest shows, the verdict says so.
import { crdsAmong, definedKind, isCustom, kindKey, labelOf } from "../deployment/objects.ts";
import { commandsOf } from "../kube/pods/commands.ts";
import { allows } from "../kube/pods/rights.ts";
import type { Failure, Presumption, RanJob, Trace, TraceStep, Unchecked } from "../trace/trace.ts";

/** What the Job would have to do to prevent the failure, if it may. */
function remedyBy(job: RanJob, { cause }: Failure, steps: TraceStep[]): string | undefined {
  if (cause.kind === "held") return "lets go of the finalizers";
  if (cause.kind !== "no-such-kind" && cause.kind !== "refused") return undefined;
  const reason = cause.kind === "refused" ? cause.refusal.reason : cause.kind;
  const written = steps
    .slice(0, job.step + 1)
    .flatMap(({ touches }) => touches.flatMap(({ subject, effect }) => (effect === "skip" ? [] : subject)));
  if (/^(no-such-kind|unknown-field|invalid-resource)$/.test(reason)) {
    const isCurrent = crdsAmong(written).some(
      ({ object }) => definedKind(object) === kindKey(cause.subject.ref),
    );
    return job.unknown?.writesCrds && isCustom(cause.subject) && !isCurrent ? "applies the CRDs" : undefined;
  }
  const followsWorkload = written.some(({ ref }) => ref.apiVersion.startsWith("apps/"));
  return /-webhook$|^api-unavailable$/.test(reason) && followsWorkload ? "waits for the pods" : undefined;
}

function possibleRemedies(jobs: RanJob[], [first]: Failure[], steps: TraceStep[]): Unchecked[] {
  if (!first) return [];
  return jobs
    .filter(({ unknown, assumed, failuresBefore }) => unknown && !assumed && failuresBefore === 0)
    .flatMap((job) => {
      const remedy = remedyBy(job, first, steps);
      if (!remedy) return [];
      return {
        what: `whether ${job.subject.label} ${remedy}`,
        why: `${job.subject.label} runs a program whose effect is not known. With --assume-jobs, it is taken to do that.`,
        assumable: true,
      };
    });
}

/** A Job that names what a pod needs, and may create it, is likely where it comes from. */
function mayMake({ subject, unknown }: RanJob, { requirement: { ref } }: Presumption): boolean {
  const names = (word: string): boolean => word.split(/[=,/]/).includes(ref.name);
  return (
    allows(unknown?.rights ?? [], "", `${ref.kind.toLowerCase()}s`, "create") &&
    commandsOf(subject.object, subject.ref.namespace).some(({ words }) => words.some(names))
  );
}

function possiblyTooLate(jobs: RanJob[], presumed: Presumption[]): Unchecked[] {
  for (const need of presumed) {
    const turn = jobs.findIndex((job) => mayMake(job, need));
    const job = jobs[turn];
    if (!job || turn < (need.jobsBefore ?? Infinity)) continue;
    const thing = labelOf(need.requirement.ref);
    return [
      {
        what: `whether ${thing} is there before ${job.subject.label} runs`,
        why: `If it is that Job that makes it, the wait for ${need.subject.label} times out first.`,
      },
    ];
  }
  return [];
}

export function uncheckedJobs({
  jobs,
  presumed,
  failures,
  steps,
}: Pick<Trace, "jobs" | "presumed" | "failures" | "steps">): Unchecked[] {
  return [...possibleRemedies(jobs, failures, steps), ...possiblyTooLate(jobs, presumed)];
}
