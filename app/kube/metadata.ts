import { at, type Json, listAt, textAt, textsAt } from "../json/value.ts";
import { fitsInBytes } from "../text/encoding.ts";
import { objectAt } from "./edit.ts";
import { Field } from "./field.ts";
import { labelValue, type NameRule, qualifiedName } from "./names.ts";
import { groupOf } from "./objects.ts";
import type { FieldProblem, KubeObject } from "./types.ts";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
export const ANNOTATION_BYTES = 256 * 1024;

/** Checks the metadata of a decoded object. */
export function validateMetadata(object: KubeObject, nameRule: NameRule, minor: number): FieldProblem[] {
  const field = Field.at("metadata");
  return [
    ...validateName(object.metadata, nameRule),
    ...validateLabelsAndAnnotations(object.metadata, field, minor),
    ...validateOwners(listAt(object.metadata, "ownerReferences"), field.child("ownerReferences")),
    ...validateFinalizers(object, field.child("finalizers")),
  ];
}

/** The kinds whose `generation` the server takes as sent. In a new object of any other it sets its own. */
const KEEPS_GENERATION =
  /^(ConfigMap|Secret|Service(Account)?|Endpoints|Namespace|PersistentVolume(Claim)?|ResourceQuota|LimitRange|(Cluster)?Role(Binding)?|HorizontalPodAutoscaler|StorageClass|CSIDriver|APIService|RuntimeClass|Lease)$/;

/** For a new object of a built-in kind. */
export function validateGeneration(object: KubeObject): FieldProblem[] {
  const generation = at(object.metadata, "generation");
  return Number(generation) < 0 && KEEPS_GENERATION.test(textAt(object, "kind"))
    ? [Field.at("metadata", "generation").invalid(generation, "must be greater than or equal to 0")]
    : [];
}

/** The server makes a name from at most so much of a `generateName`, and five random characters. */
const LONGEST_PREFIX = 58;

function validateName(metadata: Json | undefined, nameRule: NameRule): FieldProblem[] {
  const field = Field.at("metadata", "name");
  const prefix = textAt(metadata, "generateName");
  const name = textAt(metadata, "name") || (prefix && `${prefix.slice(0, LONGEST_PREFIX)}xxxxx`);
  if (!name) return [field.required("name or generateName is required")];
  const inPrefix = prefix ? nameRule(prefix.replace(/.-$/, "a")) : [];
  return [
    ...inPrefix.map((words) => Field.at("metadata", "generateName").invalid(prefix, words)),
    ...nameRule(name).map((words) => field.invalid(name, words)),
  ];
}

function validateOwners(owners: Json[], field: Field): FieldProblem[] {
  const controllers = owners.filter((owner) => at(owner, "controller") === true);
  const [first, ...others] = controllers.map((owner) => `${textAt(owner, "kind")}/${textAt(owner, "name")}`);
  return [
    ...owners.flatMap((owner, index) => validateOwner(owner, field.next(index).renamed(field.name))),
    ...others.map((other) =>
      field.invalid(
        owners,
        `Only one reference can have Controller set to true. Found "true" in references for ${first} and ${other}`,
      ),
    ),
  ];
}

function validateOwner(owner: Json, field: Field): FieldProblem[] {
  const apiVersion = textAt(owner, "apiVersion");
  const problems = /^([^/]*\/)?[^/]+$/.test(apiVersion)
    ? []
    : [field.next("apiVersion").invalid(apiVersion, "version must not be empty")];
  for (const key of ["kind", "name", "uid"])
    if (!textAt(owner, key)) problems.push(field.next(key).invalid("", "must not be empty"));
  if (apiVersion === "v1" && at(owner, "kind") === "Event")
    problems.push(field.invalid(owner, "/v1, Kind=Event is disallowed from being an owner"));
  return problems;
}

const STANDARD_FINALIZERS = ["kubernetes", "orphan", "foregroundDeletion"];
/** The groups whose own validation wants a domain in any other finalizer. The rest only warn. */
const WANTS_DOMAIN =
  /^(|apps|batch|autoscaling|extensions|(rbac\.authorization|networking|storage|scheduling|discovery|certificates|flowcontrol\.apiserver)\.k8s\.io)$/;

function validateFinalizers(object: KubeObject, field: Field): FieldProblem[] {
  const names = textsAt(object.metadata, "finalizers");
  const problems = names.flatMap((name, index) =>
    qualifiedName(name).map((words) => field.next(index).renamed(field.name).invalid(name, words)),
  );
  if (names.includes("orphan") && names.includes("foregroundDeletion"))
    problems.push(field.invalid(names, "finalizer orphan and foregroundDeletion cannot be both set"));
  if (names.length === 0 || !WANTS_DOMAIN.test(groupOf(textAt(object, "apiVersion")))) return problems;
  for (const [index, name] of names.entries())
    if (!name.includes("/") && !STANDARD_FINALIZERS.includes(name))
      problems.push(
        field
          .next(index)
          .invalid(name, "name is neither a standard finalizer name nor is it fully qualified"),
      );
  return problems;
}

export function validateLabelsAndAnnotations(
  metadata: Json | undefined,
  field: Field,
  minor: number,
): FieldProblem[] {
  const problems = validateLabels(objectAt(metadata, "labels"), field.child("labels"));
  const annotations = field.child("annotations");
  const texts: string[] = [];
  for (const [key, value] of Object.entries(objectAt(metadata, "annotations"))) {
    for (const words of qualifiedName(key.toLowerCase()))
      problems.push(inEntry(annotations, key).invalid(key, words));
    texts.push(key, textAt(value));
  }
  if (!fitsInBytes(texts, ANNOTATION_BYTES)) problems.push(annotations.tooLong(ANNOTATION_BYTES, minor));
  return problems;
}

function validateLabels(labels: KubeObject, field: Field): FieldProblem[] {
  const problems: FieldProblem[] = [];
  for (const key of Object.keys(labels)) {
    const value = textAt(labels[key]);
    for (const words of qualifiedName(key)) problems.push(inEntry(field, key).invalid(key, words));
    for (const words of labelValue(value)) problems.push(inEntry(field, key).invalid(value, words));
  }
  return problems;
}

/** The server names the map, and not the entry. */
function inEntry(map: Field, key: string): Field {
  return map.key(key).renamed(map.name);
}
