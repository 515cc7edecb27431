// The findings of `invalid-object` that come from a policy, a namespace's Pod Security level, a quota or a limit range.
import type { ChartObject } from "../../deployment/objects.ts";
import { isTerminating } from "../../kube/server-fields.ts";
import type { ObjectRef, Refusal } from "../../kube/types.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Evidence, NewProblem } from "../rule.ts";
import { byCause, refusedFor, subjectsOf, touchesOf } from "./failures.ts";
import { named, someOf } from "./phrases.ts";
import { placeOf } from "./places.ts";

interface Denial {
  subject: ChartObject;
  refusal: Refusal;
}

const ADVICE = new Map([
  [
    "Namespace",
    "Set the pod's `securityContext` as listed, or install into a namespace whose `pod-security.kubernetes.io/enforce` label allows the pod.",
  ],
  ["LimitRange", "Set `resources` within the range, or widen the range."],
  ["ResourceQuota", "Set `resources` that fit the quota, or raise the quota."],
]);

function blockerName({ kind, name }: ObjectRef): string {
  return kind === "Namespace" ? `Pod Security in namespace ${name}` : `${kind}/${name}`;
}

/** One for each blocker. `say` is given the blocker's name and what it refuses. */
function byBlocker<Item extends Denial>(
  trace: Trace,
  denials: Item[],
  say: (
    blocker: string,
    refused: string,
    all: Item[],
  ) => Pick<NewProblem, "severity" | "message" | "why" | "failures">,
): NewProblem[] {
  const causeOf = ({ refusal: { blocker, ofPods } }: Denial): string | undefined =>
    blocker && `${blocker.kind}/${blocker.name}${ofPods ? " pods" : ""}`;
  return byCause(denials, causeOf).map(({ key, first: { subject, refusal }, all }) => {
    const { blocker = subject.ref, ofPods, fields } = refusal;
    const subjects = all.map((each) => each.subject);
    const lines = all.flatMap((each) => {
      const words = each.refusal.fields.length > 0 ? each.refusal.fields : [each.refusal];
      return words.map(({ message }) => (all.length > 1 ? `${each.subject.ref.name}: ${message}` : message));
    });
    return {
      key,
      ...say(blockerName(blocker), `${ofPods ? "the pods of " : ""}${named(subjects).names}`, all),
      advice:
        ADVICE.get(blocker.kind) ??
        "Change the object so that the policy accepts it, or exempt it in the policy's binding.",
      details: someOf(lines),
      subjects,
      providers: trace.objects.filter(({ ref }) => ref.kind === blocker.kind && ref.name === blocker.name),
      source: placeOf(subject, fields[0]?.path),
    };
  });
}

const PODS_COME_LATER =
  "The server accepts the workload itself, and refuses each pod that its controller creates.";

export function deniedByPolicy({ trace, failures }: Evidence): NewProblem[] {
  const denials = refusedFor(failures, "admission-policy").map((failure) => ({
    ...failure.cause,
    failure,
  }));
  return byBlocker(trace, denials, (blocker, refused, all) => {
    const ofPods = all.some(({ refusal }) => refusal.ofPods);
    const [reason] = all.flatMap(({ refusal }) => refusal.message.split(/ denied request: /).slice(1));
    return {
      severity: "error",
      message: `${blocker} refuses ${refused}${ofPods ? `, so ${trace.deployer.name} times out` : reason ? `: ${reason}` : ""}`,
      why: ofPods
        ? `${PODS_COME_LATER} ${trace.deployer.name} waits for pods that never start, and does not say why.`
        : "The object is valid, but the server's admission control refuses it. `helm lint` and `helm template` do not check that.",
      failures: all.map(({ failure }) => failure),
    };
  });
}

/** What does not stop the deployer, but is still wrong. */
export async function admissionWarnings({ trace }: Evidence): Promise<NewProblem[]> {
  const failed = new Set(subjectsOf(trace.failures));
  const written = touchesOf(trace).filter(
    ({ effect, subject }) => /^(create|change|unchanged)$/.test(effect) && !failed.has(subject),
  );
  const podless: Denial[] = [];
  // A hook Job has been waited for.
  for (const subject of new Set(
    written.map((touch) => touch.subject).filter(({ hook, ref }) => !hook || ref.kind !== "Job"),
  )) {
    const refusal = await trace.intended.server.refusalOfPods(subject.ref);
    if (refusal) podless.push({ subject, refusal });
  }
  const races = written.flatMap(({ subject, result }) =>
    result?.race ? [{ subject, refusal: result.race }] : [],
  );
  return [
    ...byBlocker(trace, podless, (blocker, refused) => ({
      severity: "warning",
      message: `${blocker} refuses ${refused}, so they do not start`,
      why: `${PODS_COME_LATER} ${trace.deployer.name} does not wait for them, and reports success.`,
    })),
    ...byBlocker(trace, races, (blocker, refused) => ({
      severity: "warning",
      message: `${blocker} may refuse ${refused}`,
      why: "It is created just before, and takes a moment to take effect. The outcome depends on timing.",
    })),
    ...doomed(trace, failed),
  ];
}

function doomed(trace: Trace, failed: Set<ChartObject>): NewProblem[] {
  const subjects = touchesOf(trace)
    .filter(
      ({ effect, before, subject }) => effect !== "delete" && isTerminating(before) && !failed.has(subject),
    )
    .map(({ subject }) => subject);
  if (subjects.length === 0 || trace.deployment.operation === "uninstall") return [];
  const { names, pick } = named(subjects);
  return [
    {
      severity: "warning",
      key: "being deleted",
      message: `${names} ${pick("is", "are")} being deleted, and will be gone soon after ${trace.deployer.name} ends`,
      why: "The cluster files show a `deletionTimestamp`. The object is only waiting for its finalizers, and a write does not cancel its deletion.",
      advice: "Wait until the deletion has finished, then try again.",
      subjects,
    },
  ];
}
