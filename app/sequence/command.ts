import type { Deployment } from "../deployment/deployment.ts";
import type { Json } from "../json/value.ts";
import type { KubeObject, ObjectRef } from "../kube/types.ts";

/** A change to one entry of a CRD's `spec.versions`. `index` is where the entry is, or will be. */
export type VersionChange = { index: number; name: string } & (
  { op: "flag"; flag: "served" | "storage"; on: boolean } | { op: "add"; entry: Json } | { op: "remove" }
);

/** Something to run, as plain data: a sequence acts it out, and the script spells it out. */
export type Command =
  | { run: "deploy"; deployment: Deployment }
  /** A server-side apply of documents in a file beside the script. Without a namespace they are CRDs, and are waited for. */
  | { run: "apply"; documents: { object: KubeObject; text: string }[]; namespace?: string; manager: string }
  /** A target's namespace is "" if its kind is cluster-scoped. */
  | { run: "label" | "annotate"; targets: ObjectRef[]; entries: Record<string, string> }
  /** With `orphan`, what the targets own stays. A Job is first left to finish. */
  | { run: "delete"; targets: ObjectRef[]; orphan: boolean }
  | { run: "change-versions"; crd: string; changes: VersionChange[] }
  /** Writes every object of a CRD back, which stores it in the storage version, and records that. */
  | { run: "migrate-storage"; crd: string; version: string }
  | { run: "create-namespace"; name: string }
  /** The only command that needs pods to run. `apis` are the `group/version/Kind` that those pods bring. */
  | { run: "wait-for-pods"; workloads: ObjectRef[]; apis: string[] };

/** An error that a command would end with, or a stored object whose fields it would drop. */
export interface CommandError {
  message: string;
  pruned?: ObjectRef;
}
