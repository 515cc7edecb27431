// Where the first failure might not happen if a Job did more than its manifest shows, the verdict says so.
import { isCustom } from "../deployment/objects.ts";
import type { Failure, RanJob, TraceStep, Unchecked } from "../trace/trace.ts";

/** What the Job would have to do to prevent the failure, if it may. */
function remedyBy(job: RanJob, { cause }: Failure, steps: TraceStep[]): string | undefined {
  if (cause.kind === "held") return "lets go of the finalizers";
  if (cause.kind !== "no-such-kind" && cause.kind !== "refused") return undefined;
  const reason = cause.kind === "refused" ? cause.refusal.reason : cause.kind;
  if (/^(no-such-kind|unknown-field|invalid-resource)$/.test(reason))
    return job.unknown?.writesCrds && isCustom(cause.subject) ? "applies the CRDs" : undefined;
  const followsWorkload = steps
    .slice(0, job.step + 1)
    .some(({ touches }) => touches.some(({ subject }) => subject.ref.apiVersion.startsWith("apps/")));
  return /-webhook$|^api-unavailable$/.test(reason) && followsWorkload ? "waits for the pods" : undefined;
}

export function uncheckedJobs(jobs: RanJob[], [first]: Failure[], steps: TraceStep[]): Unchecked[] {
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
