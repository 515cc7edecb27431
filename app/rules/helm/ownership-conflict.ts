import { crdsAmong, namespaceOn, type ChartObject } from "../../deployment/objects.ts";
import { isCrd } from "../../kube/objects.ts";
import { owningRelease, releaseKey } from "../../release/ownership.ts";
import { chartOf } from "../../release/release.ts";
import type { Trace } from "../../trace/trace.ts";
import { byCause, ofKind, refusedFor, subjectsOf, touchesOf, type FailureOf } from "../evidence/failures.ts";
import { listed, named, someOf } from "../evidence/phrases.ts";
import { lampCrd } from "../manual-examples.ts";
import type { NewProblem, Rule } from "../rule.ts";

type Conflict = FailureOf<"not-owned"> | FailureOf<"refused">;

interface Cause {
  key: string;
  /** Follows "X exists". */
  how: string;
  why: string;
  advice: string;
}

const MARKS = "Helm takes over an object only if it has the release's label and annotations.";
const ADOPT =
  "Adopt it with --take-ownership or by adding that label and those annotations, or keep it out of the release.";

const CREATED_TWICE: Cause = {
  key: "exists",
  how: "at the time of creation",
  why: "With client-side apply, Helm creates each object of the manifest, and fails if it exists: from earlier, from a hook, or from a second copy in the chart.",
  advice: "Render the object once only, and delete or leave out one that is there already.",
};

const CREATED_BY_FLAG: Cause = {
  key: "created-namespace",
  how: "at the time of creation, because --create-namespace has just done so",
  why: "With client-side apply, Helm creates each object of the manifest, and fails if it exists.",
  advice: "Leave the Namespace out of the chart.",
};

function hasCopyInCrds(objects: readonly ChartObject[], { label }: ChartObject): boolean {
  return objects.some((other) => other.delivery === "crds" && other.label === label);
}

function unowned(trace: Trace, { subject, live }: FailureOf<"not-owned">["cause"]): Cause {
  const owner = owningRelease(live);
  if (owner && owner !== releaseKey(trace.deployment)) {
    const advice =
      "Decide which release is to own it, and switch it off in the other. Whichever owns it deletes it on uninstall.";
    return {
      key: owner,
      how: `as part of the release ${owner}`,
      why: `${MARKS} One object can belong to one release only.`,
      advice,
    };
  }
  if (!trace.before.server.get(subject.ref)) {
    if (trace.previous || !hasCopyInCrds(trace.objects, subject)) return CREATED_TWICE;
    const why = `Helm installs crds/ first, without ownership annotations. ${MARKS}`;
    return {
      key: "own-crds",
      how: "by the time of the check, because crds/ has a copy too",
      why,
      advice: "Keep the CRD in one place: switch off or remove the template.",
    };
  }
  if (hasCopyInCrds(chartOf(trace.previous).crds, subject)) {
    return {
      key: "earlier-crds",
      how: "from the earlier chart's crds/, which sets no ownership label or annotations",
      why: MARKS,
      advice: ADOPT,
    };
  }
  if (subject.ref.kind === "Namespace" && subject.ref.name === trace.deployment.namespace) {
    const why = `The release is stored in its namespace, so that must exist first. ${MARKS}`;
    return {
      key: "namespace",
      how: "as the release's own namespace",
      why,
      advice: "Leave the Namespace out of the chart, and pass --create-namespace.",
    };
  }
  return {
    key: "unmarked",
    how: "without this release's ownership label and annotations",
    why: MARKS,
    advice: ADOPT,
  };
}

function causeOf(trace: Trace, { cause }: Conflict): Cause {
  if (cause.kind === "not-owned") return unowned(trace, cause);
  const { subject, refusal } = cause;
  if (refusal.reason === "field-conflict") {
    return {
      key: "managers",
      how: `with differing fields that ${listed(refusal.managers ?? ["another manager"])} set`,
      why: "Helm 4 writes by server-side apply, and the server does not let it change a field that another manager owns.",
      advice:
        "Pass --force-conflicts if the chart's version is to win; otherwise keep the object out of the release.",
    };
  }
  if (subject.hook) {
    const why = isCrd(subject.object)
      ? "With client-side apply Helm never updates a hook, and no default policy deletes a CRD first."
      : "With client-side apply Helm never updates a hook, and the hook's delete policy lacks before-hook-creation.";
    return {
      key: "hook",
      how: "when its hook runs",
      why,
      advice:
        "Move a CRD to crds/ or an ordinary template; give any other hook the before-hook-creation policy.",
    };
  }
  if (trace.deployment.flags.createNamespace && subject.label === `Namespace/${trace.deployment.namespace}`)
    return CREATED_BY_FLAG;
  return CREATED_TWICE;
}

/** A dump without field managers cannot tell whether an apply meets a conflict. */
function possibleConflicts(trace: Trace): NewProblem[] {
  const touches = touchesOf(trace).filter(({ result }) => result?.overwritten && !result.refusal);
  if (touches.length === 0) return [];
  const subjects = [...new Set(touches.map(({ subject }) => subject))];
  const types = new Set(subjects.map(({ ref, object }) => (isCrd(object) ? "crds" : ref.kind.toLowerCase())));
  const everywhere = subjects.some(({ ref }) => namespaceOn(trace.intended.server, ref)) ? " -A" : "";
  return [
    {
      severity: "warning",
      key: "hidden-managers",
      message: `Helm may hit a conflict on ${named(subjects).names}: fields differ, and the cluster file does not show who manages them`,
      why: "kubectl leaves out the field managers unless it is given --show-managed-fields. Helm 4 writes by server-side apply, and fails if it changes a field that another manager set.",
      advice: `Dump the cluster with \`kubectl get ${[...types].join(",")}${everywhere} -o yaml --show-managed-fields\`, and check again.`,
      details: someOf(
        touches.flatMap(({ subject, result }) =>
          (result?.overwritten ?? []).map(({ message }) => `${subject.label}: ${message}`),
        ),
      ),
      subjects,
    },
  ];
}

export const ownershipConflict: Rule = {
  name: "ownership-conflict",
  manual: {
    summary: "An object already exists, and this release may not take it over.",
    explanation:
      "The object lacks the release's label and annotations, belongs to another release, or was left by a hook. Helm 4 also fails if another field manager has set one of its fields to a different value.",
    example: { "templates/crd.yaml": lampCrd(), "cluster.yaml": lampCrd() },
    flags: "--cluster cluster.yaml",
  },
  find({ trace, failures }) {
    const conflicts = [
      ...ofKind(failures, "not-owned"),
      ...refusedFor(failures, "already-exists", "field-conflict"),
    ];
    // An object that is not the release's has other managers too; that is the same cause.
    const unadopted = new Map(
      ofKind(failures, "not-owned").map((failure) => [failure.cause.subject, failure]),
    );
    const rootOf = (conflict: Conflict): Conflict => unadopted.get(conflict.cause.subject) ?? conflict;
    const certain = byCause(conflicts, (conflict) => causeOf(trace, rootOf(conflict)).key).map(
      ({ key, first, all }): NewProblem => {
        const { how, why, advice } = causeOf(trace, first);
        const subjects = subjectsOf(all);
        const own = new Set(subjects);
        const labels = new Set(subjects.map(({ label }) => label));
        const { names, pick } = named(subjects);
        const providers = crdsAmong(trace.objects).filter(
          (crd) => crd.delivery === "crds" && !own.has(crd) && labels.has(crd.label),
        );
        return {
          severity: "error",
          key,
          message: `${names} already ${pick("exists", "exist")} ${how}`,
          why,
          advice,
          subjects,
          providers,
          failures: all,
        };
      },
    );
    return [...certain, ...possibleConflicts(trace)];
  },
};
