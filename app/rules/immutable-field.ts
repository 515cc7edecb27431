import { at, sameJson } from "../json/value.ts";
import { objectAt } from "../kube/edit.ts";
import type { FieldProblem, KubeObject } from "../kube/types.ts";
import type { Trace } from "../trace/trace.ts";
import { byCause, refusedFor, subjectsOf, type FailureOf } from "./evidence/failures.ts";
import { dotted, fieldDetails } from "./evidence/fields.ts";
import { listed, named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { binding } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

const RECREATE =
  "Keep the installed value, or delete the object before the upgrade, so that it is recreated.";
const WORKLOAD =
  "Keep the installed value: a selector should hold no label that changes, such as a version. Otherwise the workload must be deleted and recreated.";
const STORAGE =
  "Keep the installed value. To change it, make a new claim under another name and copy the data: deleting this one can delete the data.";
const DATA =
  "Keep the installed value, or give the object a new name. Deleting it first loses whatever it holds that the chart does not write again.";

const ADVICE: Record<string, string> = {
  Deployment: WORKLOAD,
  DaemonSet: WORKLOAD,
  ReplicaSet: WORKLOAD,
  StatefulSet:
    "Keep the installed value, or delete the StatefulSet with --cascade=orphan before the upgrade. That leaves its pods and claims, and a changed claim template applies only to new claims.",
  Job: "Make the Job a hook or put the revision in its name, so that each upgrade runs a new one, or delete it before the upgrade.",
  PersistentVolumeClaim: STORAGE,
  PersistentVolume: STORAGE,
  Secret: DATA,
  ConfigMap: DATA,
};

/** The server names no field of a StatefulSet's spec. These are the ones that it does not let change. */
const FIXED_IN_STATEFUL_SET = ["volumeClaimTemplates", "selector", "serviceName", "podManagementPolicy"];

function changedPaths({ cause }: FailureOf<"refused">, trace: Trace): FieldProblem["path"][] {
  const { subject, refusal } = cause;
  const paths = refusal.fields.map(({ path }) => path);
  if (!paths.some((path) => dotted(path) === "spec")) return paths;
  // The installed manifest is spelt as the chart spells it, without the server's defaults.
  const installed = trace.previous?.manifest.find(({ label }) => label === subject.label)?.object;
  const keys =
    subject.ref.kind === "StatefulSet"
      ? FIXED_IN_STATEFUL_SET
      : Object.keys({ ...objectAt(subject.object, "spec"), ...objectAt(installed, "spec") });
  const changed = keys.filter(
    (key) => !sameJson(at(installed, "spec", key), at(subject.object, "spec", key)),
  );
  return installed && changed.length > 0 ? changed.map((key) => ["spec", key]) : paths;
}

function expires(live: KubeObject | undefined): boolean {
  return at(live, "spec", "ttlSecondsAfterFinished") !== undefined;
}

export const immutableField: Rule = {
  name: "immutable-field",
  manual: {
    summary: "An upgrade changes an immutable field.",
    explanation:
      "Common ones are a workload's selector, a StatefulSet's claim templates, a Job's pod template, a claim's class or size, a binding's role and a Secret's type. The fix deletes the object first, and is offered only when no data would be lost.",
    example: { "old/templates/binding.yaml": binding("view"), "templates/binding.yaml": binding("edit") },
    flags: "--upgrade-from old",
  },
  find({ failures, trace }) {
    const refused = refusedFor(failures, "immutable-field");
    return byCause(refused, ({ cause }) => cause.subject.ref.kind).map(({ key, first, all }): NewProblem => {
      const subjects = subjectsOf(all);
      const paths = all.flatMap((failure) => changedPaths(failure, trace));
      const fields = listed(paths.map(dotted).filter(Boolean)) || "a field";
      return {
        severity: "error",
        key,
        message: `The ${trace.deployment.operation} changes ${fields} of ${named(subjects).names}, which the API server does not allow`,
        why: "Some fields are immutable once an object exists. Neither a linter nor a client-side dry run catches a change to one.",
        advice: ADVICE[key] ?? RECREATE,
        ...(subjects.every(({ ref }) => expires(trace.before.server.get(ref))) && {
          assumes:
            "that the Job is still there. Once it has ended and ttlSecondsAfterFinished has removed it, the change passes",
        }),
        details: fieldDetails(all.map(({ cause }) => [cause.subject, cause.refusal.fields])),
        subjects,
        source: placeOf(first.cause.subject, paths[0]),
        failures: all,
      };
    });
  },
};
