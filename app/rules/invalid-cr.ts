import { kindKey } from "../deployment/objects.ts";
import { byCause, refusedFor, subjectsOf, touchesOf } from "./evidence/failures.ts";
import { fieldDetails, firstField } from "./evidence/fields.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { crdsFor } from "./evidence/suppliers.ts";
import { lamp, lampCrd } from "./manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

/** One for each kind, named after it. Kinds that get the same complaint share the first one's. */
function refused({ trace, failures }: Evidence): NewProblem[] {
  const kinds = byCause(refusedFor(failures, "invalid-resource"), ({ cause }) => kindKey(cause.subject.ref));
  return byCause(kinds, ({ first }) => firstField(first.cause.refusal)).map((same) => {
    const { key, first } = same.first;
    const all = same.all.flatMap((kind) => kind.all);
    const { subject, refusal } = first.cause;
    const subjects = subjectsOf(all);
    const { names, pick } = named(subjects);
    return {
      severity: "error",
      key,
      message: `${names} ${pick("breaks its CRD's", "break their CRDs'")} rules: ${firstField(refusal)}`,
      why: "The API server checks each custom resource against its CRD's schema and CEL rules. The objects before it have already been written by then.",
      advice:
        "Correct the value or the template that sets the field. If the resource is right, correct the CRD.",
      ...(refusal.ofStored && {
        message: `The stored ${names} no longer ${pick("fits its CRD", "fit their CRDs")}, so ${pick("it", "they")} cannot be applied over`,
        why: "Server-side apply reads the stored object by the CRD's present schema before it merges the new one in.",
        advice:
          "Bring the stored object in line first, with `kubectl patch` or `kubectl replace`, or keep the field's old type in the CRD.",
      }),
      details: fieldDetails(all.map(({ cause }) => [cause.subject, cause.refusal.fields])),
      subjects,
      providers: crdsFor(trace, subjects),
      source: placeOf(subject, refusal.fields[0]?.path),
      failures: all,
    };
  });
}

function unchecked({ trace }: Evidence): NewProblem[] {
  const touches = touchesOf(trace).filter(({ result }) => result?.unchecked.length);
  if (touches.length === 0) return [];
  const subjects = touches.map(({ subject }) => subject);
  return [
    {
      severity: "note",
      key: "unchecked",
      message: `Some CEL rules could not be evaluated for ${named(subjects).names}`,
      why: "They use something that only a real API server can work out, so the verdict leaves them out.",
      advice: "Check these rules on a cluster, with `kubectl apply --dry-run=server`.",
      assumes: "that these rules hold",
      details: fieldDetails(touches.map(({ subject, result }) => [subject, result?.unchecked ?? []])),
      subjects,
    },
  ];
}

export const invalidCr: Rule = {
  name: "invalid-cr",
  followsFromValues: true,
  manual: {
    summary: "A custom resource breaks its CRD's schema or CEL rules.",
    explanation:
      "Defaults are applied first, as on the server. If a CEL rule cannot be evaluated without a real server, a note says so.",
    example: { "crds/lamp.yaml": lampCrd(), "templates/lamp.yaml": lamp({ spec: 'size: "1"' }) },
  },
  find: (evidence) => [...refused(evidence), ...unchecked(evidence)],
};
