// What a stalled pod lacks, which object of the chart would supply it, and why that has not.
import { type ChartObject, labelOf } from "../../deployment/objects.ts";
import type { Requirement } from "../../kube/pods/requirements.ts";
import { suppliersAmong, type Unmet } from "../../kube/pods/supplies.ts";
import type { Stall } from "../../kube/pods/time.ts";
import type { Failure, Trace } from "../../trace/trace.ts";
import { someOf } from "./phrases.ts";
import { placeOf } from "./places.ts";
import type { NewProblem } from "../rule.ts";

export interface Stalled {
  subject: ChartObject;
  stall: Stall;
  /** Index into `Trace.steps` of the wait; past the last where nothing waits. */
  step: number;
  failure?: Failure;
}

/** The workloads that were waited for in vain, and the Pods that were refused for what they lack. */
export function stalledAmong(failures: readonly Failure[]): Required<Stalled>[] {
  return failures.flatMap((failure) => {
    const { cause, step } = failure;
    if (cause.kind === "stalled") return { subject: cause.subject, stall: cause.stall, step, failure };
    if (cause.kind !== "refused" || !cause.unmet) return [];
    return { subject: cause.subject, stall: { reason: "unmet", unmet: cause.unmet }, step, failure };
  });
}

export const REFUSED_POD = "The server refuses a Pod at once if its ServiceAccount or class is missing.";

export type Reason = "later" | "heavier" | "policy" | "deleted" | "not-run" | "no-key";

export interface Lack {
  subject: ChartObject;
  requirement: Requirement;
  supplier?: ChartObject;
  reason: Reason;
}

function reasonOf(trace: Trace, { subject, step }: Stalled, unmet: Unmet, supplier?: ChartObject): Reason {
  if (!supplier) return unmet.state === "no-key" ? "no-key" : "deleted";
  const steps = trace.steps.flatMap(({ touches, skipped, role }, index) =>
    !skipped && touches.some((touch) => touch.subject === supplier) ? { index, role } : [],
  );
  if (steps.some(({ role }) => role === "delete")) return "deleted";
  if (subject.hook && steps.some(({ index }) => index === step)) return "heavier";
  const isTidied = supplier.hook?.deletePolicies.includes("hook-succeeded");
  if (isTidied && steps.every(({ index }) => index <= step)) return "policy";
  return steps.length > 0 ? "later" : "not-run";
}

export function lacksOf(trace: Trace, stalled: Stalled): Lack[] {
  const { subject, stall } = stalled;
  if (stall.reason !== "unmet") return [];
  const suppliersOf = suppliersAmong(trace.planned);
  return stall.unmet.map((requirement) => {
    const [supplier] = suppliersOf({ ...requirement, key: undefined }).filter(
      ({ ref }) => ref === requirement.by,
    );
    return { subject, requirement, supplier, reason: reasonOf(trace, stalled, requirement, supplier) };
  });
}

const FATES: Record<Reason, string> = {
  later: "is written only later",
  heavier: "is a hook that runs later",
  policy: "its hook's delete policy has removed",
  deleted: "has been deleted by then",
  "not-run": "is a hook that does not run here",
  "no-key": "is not there",
};

/** `Secret/login, which is written only later`. */
export function lackInWords({ requirement: { ref, key }, supplier, reason }: Lack): string {
  const thing = `${key ? `the key ${key} of ` : ""}${labelOf(ref)}`;
  const isMade = supplier && supplier.ref.kind !== ref.kind;
  return `${thing}${isMade ? ` from ${supplier.label}` : ""}, which ${FATES[reason]}`;
}

const ADVICE: Record<Reason, string> = {
  later: "Create it earlier, as a hook, or run what needs it later.",
  heavier: "Give it a lower hook weight than the hook that needs it.",
  policy: "Take hook-succeeded out of its delete policy, so that it outlives its own hook.",
  deleted: "Keep it until the pod has run, or stop the pod from needing it.",
  "not-run": "Run its hook for this operation too, or create it beforehand.",
  "no-key": "Add the key, correct its name, or mark the reference as optional.",
};

/** What every finding about unmet needs has in common. */
export function aboutLacks(
  first: Lack,
  all: Lack[],
): Pick<NewProblem, "advice" | "details" | "providers" | "source"> {
  const lines = someOf(all.map((lack) => `${lack.subject.label} needs ${lackInWords(lack)}`));
  return {
    advice: ADVICE[first.reason],
    ...(lines.length > 1 && { details: lines }),
    providers: [...new Set(all.flatMap(({ supplier }) => supplier ?? []))],
    source: placeOf(first.subject, first.requirement.path),
  };
}
