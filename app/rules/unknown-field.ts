import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, isCrd } from "../kube/objects.ts";
import { kindKey } from "../deployment/objects.ts";
import { byCause, refusedFor, touchesOf } from "./evidence/failures.ts";
import { dotted, fieldDetails } from "./evidence/fields.ts";
import { listed, named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { crdsFor, liveCrdFor } from "./evidence/suppliers.ts";
import { lamp, lampCrd } from "./manual-examples.ts";
import type { Rule } from "./rule.ts";

export const unknownField: Rule = {
  name: "unknown-field",
  manual: {
    summary: "An object sets a field that its schema does not have.",
    explanation:
      "With Helm 3 the server drops the field and warns. Helm 4 fails. Helm 3 also fails on Kubernetes before 1.24, where it checks the fields itself.",
    example: { "crds/lamp.yaml": lampCrd(), "templates/lamp.yaml": lamp({ spec: "colour: red" }) },
  },
  find({ trace, failures, earlier }) {
    const stale = new Set(
      earlier.filter(({ rule }) => rule === "crd-not-upgraded").flatMap(({ subjects }) => subjects),
    );
    const refused = refusedFor(failures, "unknown-field").map((failure) => ({
      subject: failure.cause.subject,
      fields: failure.cause.refusal.fields,
      failures: [failure],
    }));
    const pruned = touchesOf(trace).flatMap(({ subject, result }) =>
      result?.dropped.length && !result.refusal && !isCrd(subject.object) && !stale.has(subject)
        ? [{ subject, fields: result.dropped, failures: [] }]
        : [],
    );
    return byCause([...refused, ...pruned], ({ subject }) => kindKey(subject.ref)).map(
      ({ key, first, all }) => {
        const subjects = [...new Set(all.map(({ subject }) => subject))];
        const { names, pick } = named(subjects);
        const explained = all.flatMap((each) => each.failures);
        const paths = listed(all.flatMap(({ fields }) => fields.map(({ path }) => dotted(path))));
        const isBuiltIn = isBuiltInGroup(groupOf(first.subject.ref.apiVersion));
        const custom = liveCrdFor(trace.before, first.subject.ref) ? "the cluster's CRD" : "its schema";
        const schema = isBuiltIn ? `its schema in Kubernetes ${trace.before.spec.kubeVersion}` : custom;
        return {
          severity: explained.length > 0 ? "error" : "warning",
          key,
          // A built-in object's stray field is the chart's own, and only comes to light when a fix gets the object served.
          lossy: !isBuiltIn,
          message: `${names} ${pick("sets", "set")} ${paths}, which ${schema} does not have`,
          why:
            explained.length > 0
              ? "Server-side apply refuses a field that the schema does not declare. So does client-side validation, which is used for a List or on an old server."
              : "The server drops a field that the schema does not declare, so the setting has no effect. Server-side apply would fail instead.",
          advice: `Correct the field's name or indentation, or use a ${isBuiltIn ? "Kubernetes version" : "CRD"} that declares it.`,
          details: fieldDetails(all.map(({ subject, fields }) => [subject, fields])),
          subjects,
          providers: crdsFor(trace, subjects),
          source: placeOf(first.subject, first.fields[0]?.path),
          failures: explained,
        };
      },
    );
  },
};
