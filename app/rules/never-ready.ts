import { type ChartObject, identityOn, isCustom, labelOf } from "../deployment/objects.ts";
import { requirementsOf } from "../kube/pods/requirements.ts";
import { suppliersAmong } from "../kube/pods/supplies.ts";
import type { Stall } from "../kube/pods/time.ts";
import type { Presumption, Trace } from "../trace/trace.ts";
import { byCause, subjectsOf, touchesOf } from "./evidence/failures.ts";
import { listed, named, needing, someOf } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import {
  aboutLacks,
  lackInWords,
  lacksOf,
  REFUSED_POD,
  type Stalled,
  stalledAmong,
} from "./evidence/pod-needs.ts";
import { hookFor, tokenReader, tokenSecret } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

type Words = Pick<NewProblem, "why" | "advice" | "details"> & { fate: string };

const OTHER_STALLS: Partial<Record<Stall["reason"], Words>> = {
  "job-failed": {
    fate: "fails, since the server refuses a CRD that it writes",
    why: "The Job runs kubectl on the CRDs that are mounted into it, and ends with kubectl's error.",
    advice: "Have the Job run `kubectl apply --server-side --force-conflicts`, or correct the CRD.",
  },
  suspended: {
    fate: "is suspended, so it never finishes",
    why: "A suspended Job creates no pod.",
    advice: "Take `suspend` out, or do not wait for the Job.",
  },
  paused: {
    fate: "is paused, so it never counts as healthy",
    why: "What comes after it waits for as long as it is paused.",
    advice: "Take `paused` out, or let nothing come after it.",
  },
  vanishes: {
    fate: "is deleted as it ends, before its success is seen",
    why: "With `ttlSecondsAfterFinished: 0` the Job is missing by the time that its health is looked at.",
    advice: "Take `ttlSecondsAfterFinished` out, or make the Job a hook.",
  },
};

const NEVER_ENDS: Words = {
  fate: "never ends",
  why: "A hook's Pod is waited for until it has succeeded, and by default a Pod is restarted when it ends.",
  advice: "Set `restartPolicy: Never`, or make it a Job.",
};

function otherStall(stall: Stall): Words {
  return {
    ...(OTHER_STALLS[stall.reason] ?? NEVER_ENDS),
    ...("refusal" in stall && { details: [stall.refusal.message] }),
  };
}

function problemsOf(trace: Trace, cases: Stalled[], severity: "error" | "warning"): NewProblem[] {
  const { name } = trace.deployer;
  const items = cases.map((each) => ({ ...each, lacks: lacksOf(trace, each) }));
  return byCause(items, ({ subject, lacks: [lack] }) =>
    lack ? labelOf(lack.requirement.ref) : subject.label,
  ).map(({ key, first, all }): NewProblem => {
    const subjects = all.map(({ subject }) => subject);
    const common = { severity, key, subjects, failures: all.flatMap(({ failure }) => failure ?? []) };
    const [lack] = first.lacks;
    const { names, pick } = named(subjects);
    if (!lack) {
      const { fate, ...words } = otherStall(first.stall);
      return { ...common, ...words, message: `${names} ${fate}` };
    }
    const outcome =
      severity === "error"
        ? `${name} waits for it until the timeout, and does not say what is missing.`
        : `${name} does not wait until it is ready, and reports success.`;
    return {
      ...common,
      message: `${names} cannot start: ${pick("it needs", "they need")} ${lackInWords(lack)}`,
      why:
        first.failure?.cause.kind === "refused"
          ? REFUSED_POD
          : `A pod starts only when its ServiceAccount, Secrets, ConfigMaps, keys and claims are there. ${outcome}`,
      ...aboutLacks(
        lack,
        all.flatMap(({ lacks }) => lacks),
      ),
    };
  });
}

/** What becomes of the written workloads once the deployer has ended. */
async function afterwards(trace: Trace, written: ChartObject[]): Promise<[Stalled[], Presumption[]]> {
  const server = trace.intended.server.clone();
  const failed = new Set(subjectsOf(trace.failures));
  const { stalls, presumed } = await server.passTime({
    planned: trace.planned.filter((each) => !failed.has(each)),
  });
  const subjects = new Map(written.map((each) => [identityOn(server, each.ref), each]));
  return [
    [...stalls].flatMap(([{ ref }, stall]) => {
      const subject = subjects.get(identityOn(server, ref));
      // A suspended Job is meant to wait, and `invalid-object` tells of refused pods.
      const isAmiss = stall.reason === "unmet" || stall.reason === "job-failed";
      return subject && isAmiss ? { subject, stall, step: trace.steps.length } : [];
    }),
    presumed.flatMap(({ workload, requirement }) => {
      const subject = subjects.get(identityOn(server, workload));
      return subject ? { subject, requirement } : [];
    }),
  ];
}

/** What no template holds: it must be there already, or an operator must make it. */
function prerequisites(trace: Trace, written: ChartObject[], presumed: Presumption[]): NewProblem[] {
  const suppliersOf = suppliersAmong(trace.planned);
  const outside = presumed.filter(({ requirement }) => suppliersOf(requirement).length === 0);
  const made = written.flatMap((subject) =>
    requirementsOf(subject).flatMap((requirement) => {
      const [maker] = suppliersOf(requirement);
      return maker && isCustom(maker) ? { subject, requirement, maker } : [];
    }),
  );
  const note = (key: string, all: Presumption[], words: string, advice: string): NewProblem[] => {
    const [first] = all;
    if (!first) return [];
    const subjects = [...new Set(all.map(({ subject }) => subject))];
    const things = listed(all.map(({ requirement }) => labelOf(requirement.ref)));
    const lines = someOf(
      all.map(({ subject, requirement: { ref, key: part } }) =>
        [`${subject.label} needs ${labelOf(ref)}`, part].filter(Boolean).join(", key "),
      ),
    );
    return [
      {
        severity: "note",
        key,
        message: `${needing(subjects)} ${things}, ${words}`,
        why: "A pod does not start while something that it requires is missing.",
        advice,
        assumes: `that the cluster has ${things} in time`,
        ...(lines.length > 1 && { details: lines }),
        subjects,
        source: placeOf(first.subject, first.requirement.path),
        podsNeed: things,
      },
    ];
  };
  const makers = listed(made.map(({ maker }) => maker.label));
  return [
    ...note(
      "outside",
      outside,
      "which no template supplies",
      "Create what is missing beforehand, unless a pod of the chart does. To have it checked, add it to the cluster files.",
    ),
    ...note(
      "made",
      made,
      `which an operator makes from ${makers}`,
      "Make sure that the operator is running.",
    ),
  ];
}

export const neverReady: Rule = {
  name: "never-ready",
  manual: {
    summary: "A workload cannot start, or a Job cannot finish.",
    explanation:
      "A pod needs its ServiceAccount, Secrets, ConfigMaps, keys and claims. This is an error where the deployer waits for the workload, and a warning where it reports success and the pod never starts. What a pod needs from outside the chart is a note, and is taken to be there.",
    example: {
      "templates/shop.yaml": tokenReader(),
      "templates/token.yaml": tokenSecret(hookFor("post-install")),
    },
    flags: "--wait",
  },
  async find({ trace, failures }) {
    const written = touchesOf(trace)
      .filter(({ effect }) => effect === "create" || effect === "change" || effect === "unchanged")
      .map(({ subject }) => subject);
    const [left, presumed] = await afterwards(trace, written);
    return [
      ...problemsOf(trace, stalledAmong(failures), "error"),
      ...problemsOf(trace, left, "warning"),
      ...prerequisites(trace, written, [...trace.presumed, ...presumed]),
    ];
  },
};
