import type { JsonObject } from "../json/value.ts";

/** An object as a client sends it. Nothing about its shape is trusted, and it is never changed in place. */
export type KubeObject = JsonObject;

export interface ObjectRef {
  apiVersion: string;
  kind: string;
  /** "" for a cluster-scoped object. */
  namespace: string;
  name: string;
}

export interface ServedKind {
  group: string;
  version: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  by: "built-in" | "crd" | "api-service" | "assumption";
}

export interface StoredObject {
  ref: ObjectRef;
  object: KubeObject;
}

export interface FieldProblem {
  /** Into the object as it was sent, so that its line can be found. */
  path: (string | number)[];
  /** In the server's words, with the field's name. */
  message: string;
}

export interface Validation {
  problems: FieldProblem[];
  /** CEL rules that could not be evaluated. */
  unchecked: FieldProblem[];
}

/** Why the server, or the client's own check, turns a request down. */
export interface Refusal {
  reason:
    | "already-exists"
    | "missing-namespace"
    | "invalid-crd"
    | "crd-change" // valid alone, but not as a change to the stored CRD
    | "invalid-resource" // a custom resource against its schema or CEL rules
    | "invalid-built-in"
    | "immutable-field" // a built-in object that is valid alone, but not as a change to the stored one
    | "admission-policy" // a ValidatingAdmissionPolicy, Pod Security, a quota or a limit range
    | "pod-requirement" // a Pod's ServiceAccount, PriorityClass or RuntimeClass is missing
    | "unnamed" // only a creation can do without a name
    | "exported-metadata" // a uid, resourceVersion or managedFields left in a manifest
    | "terminating" // it, its namespace or its CRD is being deleted
    | "object-too-large"
    | "too-large-to-apply" // its copy does not fit the annotation of a client-side apply
    | "unknown-field"
    | "field-conflict"
    | "admission-webhook"
    | "conversion-webhook"
    | "api-unavailable";
  /** The server's own words, without what Helm wraps around them. */
  message: string;
  fields: FieldProblem[];
  /** The webhook configuration, policy, namespace, CRD or APIService in the way. */
  blocker?: ObjectRef;
  /** It is not the workload that is refused, but the pods or claims that its controller creates. */
  ofPods?: boolean;
  /** It is not what was sent that is refused, but the stored object, which its CRD no longer fits. */
  ofStored?: boolean;
  /** The other field managers in a conflict. */
  managers?: string[];
}

export interface WriteResult {
  refusal?: Refusal;
  /** Fields that the server dropped, because the schema lacks them. */
  dropped: FieldProblem[];
  /** CEL rules that could not be evaluated here. */
  unchecked: FieldProblem[];
  /** Fields that an apply changed although a dump hid their managers: each may really be a conflict. */
  overwritten?: FieldProblem[];
  /** What a policy or quota says that is too new to be surely in force. */
  race?: Refusal;
  /** Set when a CRD changes: the stored objects that its new schema prunes or no longer accepts. */
  broken: { ref: ObjectRef; pruned: FieldProblem[]; invalid: FieldProblem[] }[];
}

export interface WriteRequest {
  object: KubeObject;
  /** For a namespaced object that names none. */
  namespace: string;
  manager: string;
  /** `patch` is the client-side three-way merge; `apply` is server-side; `replace` is a PUT. */
  method: "create" | "patch" | "apply" | "replace";
  /** For `patch`: what the client sent last time. */
  original?: KubeObject;
  /** For `create` and `patch`: it is `kubectl apply`, which also sends the object as an annotation of itself. */
  lastApplied?: boolean;
  /** `fieldValidation=Strict`: an unknown field is refused, not dropped. */
  strict?: boolean;
  forceConflicts?: boolean;
  /** For `apply`: first makes the manager's own what it wrote client-side. */
  takesOverUpdates?: boolean;
}
