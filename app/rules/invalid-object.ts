import { isList, type ChartObject } from "../deployment/objects.ts";
import type { Refusal } from "../kube/types.ts";
import { admissionWarnings, deniedByPolicy } from "./evidence/admission.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { fieldDetails, firstField } from "./evidence/fields.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { NewProblem, Rule } from "./rule.ts";

function explain({
  object,
  ref,
  item,
  document: { file },
}: ChartObject): Pick<NewProblem, "message" | "why" | "advice"> {
  if (isList(object)) {
    return {
      message: `${file} renders a List ${item === undefined ? "with no items" : "inside a List"}`,
      why: "A List cannot be nested, and its items must be a list: `items:` with nothing after it is null.",
      advice: "Render the objects as separate documents.",
    };
  }
  return {
    message: `${file} renders a document with no ${ref.kind ? "apiVersion" : "kind"}`,
    why: "Every document that is not empty must be a Kubernetes object. A `-}}` that joins the first line to a comment is a common cause.",
    advice: "Correct the template, or put the whole document inside its condition.",
  };
}

type Explanation = Pick<NewProblem, "why" | "advice">;

const INVALID: Explanation = {
  why: "The server validates every object that it is sent. `helm lint` and `helm template` do not.",
  advice: "Correct the listed fields.",
};

const EXPLANATIONS: Partial<Record<Refusal["reason"], Explanation>> = {
  unnamed: {
    why: "Objects are read, applied and deleted by name. `generateName` works only for a hook that is created client-side and never deleted.",
    advice:
      "Set `metadata.name`. To have a new object each time, end the name with `{{ .Release.Revision }}`.",
  },
  "exported-metadata": {
    why: "The manifest holds metadata that the server gave to another object, as `kubectl get -o yaml` prints it.",
    advice: "Remove `uid`, `resourceVersion`, `managedFields` and `deletionTimestamp` from its metadata.",
  },
  terminating: {
    why: "A namespace, CRD or object that has been deleted stays until its finalizers finish, and accepts nothing new.",
    advice:
      "Wait until it is gone. If it is stuck, find what still has a finalizer, and start the controller that removes it.",
  },
  "object-too-large": {
    why: "By default etcd stores at most 1.5 MiB for one object, and the API server takes at most 3 MiB in one request.",
    advice:
      "Make the object smaller. In a CRD, drop the descriptions or the versions that are no longer stored.",
  },
};

export const invalidObject: Rule = {
  name: "invalid-object",
  followsFromValues: true,
  manual: {
    summary: "A document is not a Kubernetes object, or the API server refuses it.",
    explanation:
      "Common causes are a value of the wrong type, such as an unquoted number in `env`, a quantity such as `512MB`, and, with Helm 4, two list items with the same key. An admission policy, Pod Security, a quota or a limit range can also refuse a valid object. If they refuse only a workload's pods, it is a warning unless Helm waits for them. Validation of built-in kinds is modelled only in part: see the page on the modelled API server.",
    example: {
      "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: Shop_Settings }\n",
    },
  },
  async find(evidence) {
    const denied = deniedByPolicy(evidence);
    const explained = new Set(denied.flatMap((problem) => problem.failures));
    const failures = evidence.failures.filter((failure) => !explained.has(failure));
    const malformed = byCause(ofKind(failures, "malformed"), ({ cause }) => cause.subject.document.file).map(
      ({ key, first, all }): NewProblem => ({
        severity: "error",
        key,
        ...explain(first.cause.subject),
        subjects: subjectsOf(all),
        failures: all,
      }),
    );
    const refused = byCause(ofKind(failures, "refused"), ({ cause: { subject, refusal } }) =>
      refusal.reason in EXPLANATIONS ? refusal.reason : subject.ref.kind,
    ).map(({ key, first, all }): NewProblem => {
      const { subject, refusal } = first.cause;
      const subjects = subjectsOf(all);
      return {
        severity: "error",
        key,
        message: subject.ref.name
          ? `The API server refuses ${named(subjects).names}: ${firstField(refusal)}`
          : `${subject.document.file} renders a ${subject.ref.kind} with no name: ${firstField(refusal)}`,
        ...(EXPLANATIONS[refusal.reason] ?? INVALID),
        details: fieldDetails(all.map(({ cause }) => [cause.subject, cause.refusal.fields])),
        subjects,
        source: placeOf(subject, refusal.fields[0]?.path),
        failures: all,
      };
    });
    return [...malformed, ...denied, ...refused, ...(await admissionWarnings(evidence))];
  },
};
