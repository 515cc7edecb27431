import type { ChartSource } from "../archive/types.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { ChartUse, Document, Hook, RenderError, Rendering, SourceLocation } from "../helm/types.ts";
import type { ApiServer } from "../kube/api-server.ts";
import type { KubeObject, ObjectRef, Refusal, StoredObject, WriteResult } from "../kube/types.ts";
import type { Action, Delivery, Phase } from "./phases.ts";
import type { Scenario } from "./scenario.ts";

/** One object that a chart holds. A `List` document gives one for each item. */
export interface ChartObject {
  /** `Kind/name`. */
  label: string;
  /** With the release's namespace where the object names none, even if its kind is cluster-scoped. */
  ref: ObjectRef;
  object: KubeObject;
  delivery: Delivery;
  document: Document;
  hook?: Hook;
  /** Its index in the `List` that the document holds. */
  item?: number;
}

export type FlagClash = "force-replace" | "force-conflicts" | "two-forces" | "hide-secret" | "labels";

/** Why Helm stops. */
export type Obstacle =
  | { kind: "missing-dependency"; names: string[] }
  | { kind: "not-installable"; reason: string; file: string }
  | { kind: "refused-flags"; clash: FlagClash }
  | { kind: "render"; error: RenderError }
  | { kind: "unreadable-crd-file"; error?: RenderError; source: SourceLocation }
  | { kind: "malformed"; subject: ChartObject }
  | { kind: "no-such-kind"; subject: ChartObject; stored: boolean }
  | { kind: "not-owned"; subject: ChartObject; live: KubeObject }
  | { kind: "too-large"; bytes: number }
  | { kind: "refused"; subject: ChartObject; refusal: Refusal };

export interface Failure {
  obstacle: Obstacle;
  /** Index into `Trace.steps`. */
  step: number;
  /** What Helm prints when this is what stops it. */
  helmSays: string;
}

/** What a step did to one object. */
export interface Touch {
  subject: ChartObject;
  wave: number;
  effect: "create" | "change" | "unchanged" | "delete" | "keep" | "skip";
  /** False once Helm has stopped: the plan carries on as if each failure were mended. */
  reached: boolean;
  /** The object that the cluster held just before. */
  before?: KubeObject;
  result?: WriteResult;
  /** What a deletion took with it, the object itself included. */
  removed?: StoredObject[];
}

export interface TraceStep {
  phase: Phase;
  action: Action;
  touches: Touch[];
}

/** A kind that is taken to be served, because the pod that supplies it has had time to start. */
export interface RuntimeApi {
  subject: ChartObject;
  providers: ChartObject[];
}

/** A deletion that is no step of its own: by a hook's delete policy, by --atomic after a failure, or by Helm 2's --force. */
export interface SideDeletion {
  subject: ChartObject;
  removed: StoredObject[];
  by: "hook-policy" | "atomic" | "force";
}

/** Something in the input that could change the outcome, and that is not modelled. */
export interface Unchecked {
  /** Follows "Not checked:". */
  what: string;
  why: string;
}

/** What Helm keeps of a release between operations. */
export interface Release {
  source: ChartSource;
  scenario: Scenario;
  resolved: ResolvedChart;
  revision: number;
  serverSide: boolean;
  manifest: ChartObject[];
  hooks: ChartObject[];
  /** What its crds/ held, installed or not. */
  crds: ChartObject[];
}

/** A cluster and its releases. Operations take one and give a new one. */
export interface World {
  server: ApiServer;
  /** By `namespace/name`. */
  releases: ReadonlyMap<string, Release>;
}

/** The record of one operation. The verdict follows from this alone. */
export interface Trace {
  source: ChartSource;
  scenario: Scenario;
  resolved: ResolvedChart;
  charts: ChartUse[];
  /** Missing on an uninstall, which renders nothing. */
  rendering?: Rendering;
  /** Everything in the chart as configured: crds/, manifest, hooks and dropped hooks. */
  objects: ChartObject[];
  steps: TraceStep[];
  /** In order. Helm stops at the first; the others wait behind it. */
  failures: Failure[];
  runtimeApis: RuntimeApi[];
  sideDeletions: SideDeletion[];
  unchecked: Unchecked[];
  /** What stops the uninstall or rollback that --atomic starts after a failure. */
  undoFailure?: Failure;
  /** What Helm prints. */
  message: string;
  /** CRDs and custom resources that existed and are gone when Helm ends. */
  lost: StoredObject[];
  /** The release that an upgrade or uninstall starts from. */
  previous?: Release;
  before: World;
  /** As Helm really leaves it, at its first failure if there is one. */
  after: World;
  /** As it would be if every failure were mended. */
  mended: World;
}
