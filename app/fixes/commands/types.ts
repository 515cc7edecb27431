import type { ChartSource } from "../../archive/types.ts";
import type { Json } from "../../input/json.ts";
import type { ObjectRef } from "../../kube/types.ts";
import type { Scenario } from "../../plan/scenario.ts";

/** One step of an RFC 6902 patch. */
export type PatchStep =
  | { op: "test" | "add" | "replace"; path: (string | number)[]; value: Json }
  | { op: "copy"; from: (string | number)[]; path: (string | number)[] }
  | { op: "remove"; path: (string | number)[] };

/** Something to run, as plain data: the trial acts it out, and the script spells it out. */
export type Command =
  | { run: "helm"; chart: ChartSource; scenario: Scenario }
  /** A server-side apply of YAML documents that are written to a file beside the script. */
  | { run: "apply"; holds: string; documents: string[]; namespace: string }
  | { run: "label" | "annotate"; targets: ObjectRef[]; entries: Record<string, string> }
  | { run: "patch"; crd: string; steps: PatchStep[] }
  /** Writes every object of a CRD back, which stores it in the storage version, and records that. */
  | { run: "migrate-storage"; crd: string; version: string }
  | { run: "create-namespace"; name: string }
  | { run: "wait-for-crds"; names: string[] }
  /** The only command that needs pods to run. `apis` are the `group/version/Kind` that those pods bring. */
  | { run: "wait-for-pods"; workloads: ObjectRef[]; apis: string[] };

/** A Helm operation, and the commands around it. */
export interface Procedure {
  before: Command[];
  chart: ChartSource;
  scenario: Scenario;
  after: Command[];
}
