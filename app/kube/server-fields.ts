// The metadata that the server owns, and what happens when a manifest exported from a cluster still has it.
import { at, sameJson, textAt, textsAt } from "../json/value.ts";
import type { AdmissionRequest } from "./admission/request.ts";
import { objectAt, withField } from "./edit.ts";
import { Field, invalidObject } from "./field.ts";
import { resourceOf } from "./objects.ts";
import type { FieldProblem, KubeObject, Refusal, WriteRequest } from "./types.ts";

const IMMUTABLE = ["uid", "deletionTimestamp", "deletionGracePeriodSeconds"];
const OWNED = [...IMMUTABLE, "resourceVersion", "managedFields"];

function refusalAt(key: string, message: string): Refusal {
  return { reason: "exported-metadata", message, fields: [{ path: ["metadata", key], message }] };
}

export function checkManagedFields({ method, object }: WriteRequest): Refusal | undefined {
  return method === "apply" && Array.isArray(at(object, "metadata", "managedFields"))
    ? refusalAt("managedFields", "metadata.managedFields must be nil")
    : undefined;
}

/** Only a dump tells a live object's uid and resourceVersion. Any other has ones that no manifest can know. */
export function checkServerFields(
  { served, ref, object = {}, old: live }: AdmissionRequest,
  method: WriteRequest["method"],
): Refusal | undefined {
  // The server ignores them in a new object, but for a resourceVersion, which the client removes.
  if (!live && method !== "apply") return undefined;
  const differs = (key: string): boolean =>
    Boolean(at(object.metadata, key)) && !sameJson(at(object.metadata, key), at(live?.metadata, key));
  const conflict = (key: string, why: string): Refusal =>
    refusalAt(
      key,
      `Operation cannot be fulfilled on ${resourceOf(served)} ${JSON.stringify(ref.name)}: ${why}`,
    );
  if (!live && differs("uid")) {
    const uid = textAt(object.metadata, "uid");
    return conflict(
      "uid",
      `uid mismatch: the provided object specified uid ${uid}, and no existing object was found`,
    );
  }
  const version = textAt(object.metadata, "resourceVersion");
  if (/\D/.test(version))
    return refusalAt(
      "resourceVersion",
      `strconv.ParseUint: parsing ${JSON.stringify(version)}: invalid syntax`,
    );
  if (!live) return undefined;
  if (Number(version) > 0 && differs("resourceVersion"))
    return conflict(
      "resourceVersion",
      "the object has been modified; please apply your changes to the latest version and try again",
    );
  // What is being deleted keeps its own deletionTimestamp.
  const changed = (isTerminating(live) ? ["uid"] : IMMUTABLE)
    .filter(differs)
    .map((key) => Field.at("metadata", key).invalid(at(object.metadata, key), "field is immutable"));
  if (changed.length > 0) return invalidObject("exported-metadata", ref, changed);
  const added = isTerminating(live) ? newFinalizers(object, live) : [];
  return added.length > 0 ? invalidObject("terminating", ref, added) : undefined;
}

function newFinalizers(object: KubeObject, live: KubeObject): FieldProblem[] {
  const had = textsAt(live.metadata, "finalizers");
  const added = textsAt(object.metadata, "finalizers").filter((name) => !had.includes(name));
  const list = added.map((name) => JSON.stringify(name)).join(", ");
  const words = `no new finalizers can be added if the object is being deleted, found new finalizers []string{${list}}`;
  return added.length > 0 ? [Field.at("metadata", "finalizers").forbidden(words)] : [];
}

/** The object as it is stored: with the live one's values for these fields, not the client's. */
export function withServerFields(object: KubeObject, live: KubeObject | undefined): KubeObject {
  const metadata = OWNED.reduce(
    (fields, key) => withField(fields, key, at(live?.metadata, key)),
    objectAt(object, "metadata"),
  );
  return withField(object, "metadata", metadata);
}

/** Whether it has been deleted, and is held back by a finalizer. */
export function isTerminating(object: KubeObject | undefined): boolean {
  return Boolean(at(object, "metadata", "deletionTimestamp"));
}
