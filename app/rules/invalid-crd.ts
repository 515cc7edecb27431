import type { ChartObject } from "../deployment/objects.ts";
import { textAt } from "../json/value.ts";
import { nameConflictOf } from "../kube/crds/status.ts";
import { isCrd } from "../kube/objects.ts";
import type { FieldProblem } from "../kube/types.ts";
import { starvedOf } from "./evidence/crd-texts.ts";
import { byCause, ofKind, refusedFor, subjectsOf, touchesOf } from "./evidence/failures.ts";
import { fieldDetails, firstField } from "./evidence/fields.ts";
import { listed, namedCrds } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { crdsDefining } from "./evidence/suppliers.ts";
import { lampCrd } from "./manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

const BETA_FIELDS = ["version", "validation", "subresources", "additionalPrinterColumns"];

function betaFieldsOf({ ref, object }: ChartObject): string[] {
  return ref.apiVersion.endsWith("/v1")
    ? BETA_FIELDS.filter((name) => Object.hasOwn(Object(object.spec), name))
    : [];
}

/** The same mistake in many CRDs is one cause. */
function mistakeIn(subject: ChartObject, fields: FieldProblem[]): string {
  if (betaFieldsOf(subject).length > 0) return "v1beta1-fields";
  return fields[0]?.path.includes("openAPIV3Schema")
    ? "schema"
    : (fields[0]?.path.filter((step) => typeof step === "string").join(".") ?? "other");
}

function refused({ trace, failures }: Evidence): NewProblem[] {
  const crds = refusedFor(failures, "invalid-crd", "unknown-field", "invalid-built-in").filter(({ cause }) =>
    isCrd(cause.subject.object),
  );
  return byCause(crds, ({ cause }) => mistakeIn(cause.subject, cause.refusal.fields)).map(
    ({ key, first, all }) => {
      const { subject, refusal } = first.cause;
      const subjects = subjectsOf(all);
      const { names, pick } = namedCrds(subjects);
      const beta = betaFieldsOf(subject);
      const starved = ofKind(failures, "no-such-kind").filter(({ cause }) =>
        crdsDefining(trace, cause.subject.ref).some(
          (crd) => crd.delivery === "crds" && subjects.includes(crd),
        ),
      );
      const mixed = {
        message: `${names} ${pick("says", "say")} apiextensions.k8s.io/v1, but ${pick("has", "have")} v1beta1's ${listed(
          beta.map((name) => `spec.${name}`),
          4,
        )}`,
        why: "In v1 the schema, subresources and printer columns belong to each entry of spec.versions, and every version needs a schema.",
        advice: "Move these fields under spec.versions.",
        source: placeOf(subject, ["spec", beta[0] ?? ""]),
      };
      const other = {
        message: `The API server refuses ${names}: ${firstField(refusal)}`,
        why: "The server validates a CRD's names, versions and schema. `helm lint`, `helm template` and a dry run do not.",
        advice: "Correct the listed fields.",
        source: placeOf(subject, refusal.fields[0]?.path),
      };
      const details = fieldDetails(all.map(({ cause }) => [cause.subject, cause.refusal.fields]));
      return {
        severity: "error",
        key,
        ...(beta.length > 0 ? mixed : other),
        details,
        subjects,
        failures: [...all, ...starved],
      };
    },
  );
}

function trimmed({ trace }: Evidence): NewProblem[] {
  const touches = touchesOf(trace).filter(
    ({ subject, result }) => isCrd(subject.object) && result && !result.refusal && result.dropped.length > 0,
  );
  const [first] = touches;
  if (!first) return [];
  const subjects = touches.map(({ subject }) => subject);
  return [
    {
      severity: "warning",
      key: "dropped-fields",
      message: `The API server drops fields of ${namedCrds(subjects).names} that are not part of the CRD API`,
      why: "The server warns about an unknown field, and stores the CRD without it. Server-side apply would fail.",
      advice: "Remove the listed fields, or move them to where this API version has them.",
      details: fieldDetails(touches.map(({ subject, result }) => [subject, result?.dropped ?? []])),
      subjects,
      source: placeOf(first.subject, first.result?.dropped[0]?.path),
    },
  ];
}

function clashing({ trace, failures }: Evidence): NewProblem[] {
  const { server } = trace.intended;
  const conflictOf = ({ ref, object }: ChartObject): string | undefined =>
    isCrd(object) ? nameConflictOf(server.get(ref)) : undefined;
  const sent = touchesOf(trace).filter(({ effect }) => effect !== "skip" && effect !== "keep");
  return byCause(sent, ({ subject }) => conflictOf(subject) && subject.ref.name).map(
    ({ key, first: { subject }, all }): NewProblem => {
      const subjects = [...new Set(all.map((touch) => touch.subject))];
      const awaited = ofKind(failures, "names-taken").filter(({ cause }) => subjects.includes(cause.subject));
      const starved = ofKind(failures, "no-such-kind").filter(({ cause }) =>
        crdsDefining(trace, cause.subject.ref).some((crd) => subjects.includes(crd)),
      );
      const fate = textAt(server.get(subject.ref), "status", "acceptedNames", "kind")
        ? "does not get its new name"
        : "is stored but never served";
      const wait = awaited.length > 0 ? ` ${trace.deployer.name} waits for the CRD, and fails on that.` : "";
      return {
        severity: starved.length + awaited.length > 0 ? "error" : "warning",
        key: `names ${key}`,
        message: `CRD ${key} ${fate}: ${conflictOf(subject)}`,
        why: `Within a group, each kind, plural and short name may belong to one CRD only.${wait}`,
        advice: "Give the CRD names of its own.",
        subjects,
        source: placeOf(subject, ["spec", "names"]),
        failures: [...awaited, ...starved],
      };
    },
  );
}

function notCrdFiles(evidence: Evidence): NewProblem[] {
  const { failures } = evidence;
  const unknown = ofKind(failures, "no-such-kind");
  const strays = [
    ...unknown.filter(({ cause }) => cause.subject.ref.kind === "Kustomization" && !cause.subject.ref.name),
    ...ofKind(failures, "malformed"),
  ].filter(({ cause }) => cause.subject.delivery === "crds");
  const faulty = [
    ...ofKind(failures, "unreadable-crd-file").map((failure) => ({
      failure,
      source: failure.cause.source,
      fault: failure.cause.error ? `is not valid YAML: ${failure.cause.error.cause}` : "holds no object",
    })),
    ...strays.map((failure) => ({
      failure,
      source: placeOf(failure.cause.subject),
      fault: "is not a Kubernetes object",
    })),
  ];
  return byCause(faulty, ({ source }) => source.file).map(({ key, first, all }) => ({
    severity: "error",
    key,
    message: `${key} ${first.fault}`,
    why: `${evidence.trace.deployer.name} sends every .yaml, .yml and .json file under crds/ to the cluster, so each must be a manifest.`,
    advice: "Correct the file, or move it out of crds/.",
    subjects: [],
    source: first.source,
    files: [key],
    failures: [...all.map(({ failure }) => failure), ...starvedOf(evidence, [key])],
  }));
}

export const invalidCrd: Rule = {
  name: "invalid-crd",
  manual: {
    summary: "The API server rejects a CRD, or drops some of its fields.",
    explanation:
      "Common causes are v1beta1 fields in a v1 CRD, a name other than plural.group, a schema that is not structural, and a file in crds/ that is not a manifest. Neither helm lint nor a dry run catches these.",
    example: { "crds/lamp.yaml": lampCrd({ fields: "size: { description: has no type }" }) },
  },
  find: (evidence) => [
    ...notCrdFiles(evidence),
    ...refused(evidence),
    ...trimmed(evidence),
    ...clashing(evidence),
  ],
};
