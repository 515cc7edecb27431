import type { JsonObject } from "../../json/value.ts";
import { resourceOf } from "../objects.ts";
import type { FieldProblem, KubeObject, ObjectRef, Refusal, ServedKind } from "../types.ts";

export interface AdmissionRequest {
  operation: "CREATE" | "UPDATE" | "DELETE";
  served: ServedKind;
  ref: ObjectRef;
  object?: KubeObject;
  old?: KubeObject;
}

export function namespaceRef(name: string): ObjectRef {
  return { apiVersion: "v1", kind: "Namespace", namespace: "", name };
}

/** How an admission plugin turns a request down. */
export function forbidden(
  { served, ref }: AdmissionRequest,
  blocker: ObjectRef,
  why: string,
  fields: FieldProblem[] = [],
): Refusal {
  const message = `${resourceOf(served)} ${JSON.stringify(ref.name)} is forbidden: ${why}`;
  return { reason: "admission-policy", message, fields, blocker };
}

/** The `request` that an expression sees. The user is taken to be a person with every right. */
export function asReviewed({
  operation,
  ref,
  served: { group, version, kind, plural },
}: AdmissionRequest): JsonObject {
  const types = { kind: { group, version, kind }, resource: { group, version, resource: plural } };
  const userInfo = { username: "admin", groups: ["system:authenticated"] };
  const requested = { requestKind: types.kind, requestResource: types.resource };
  return {
    ...types,
    ...requested,
    operation,
    name: ref.name,
    namespace: ref.namespace,
    userInfo,
    dryRun: false,
  };
}
