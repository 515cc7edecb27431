import type { ChartSource } from "../archive/types.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { ChartObject } from "../deployment/objects.ts";
import type { ResolvedChart, Metadata } from "../helm/chart/types.ts";
import type { ChartUse, RenderError, Rendering, SourceLocation } from "../helm/types.ts";
import type { Requirement } from "../kube/pods/requirements.ts";
import type { Hold, JobRun } from "../kube/pods/state.ts";
import type { Unmet } from "../kube/pods/supplies.ts";
import type { Stall } from "../kube/pods/time.ts";
import type { KubeObject, Refusal, StoredObject, WriteResult } from "../kube/types.ts";
import type { Release } from "../release/release.ts";
import type { DeployerProfile } from "./profile.ts";

export type FlagClash = "force-replace" | "force-conflicts" | "two-forces" | "hide-secret" | "labels";

export type Unappliable = "other-namespace" | "generate-name" | "forced-server-side";

/** What in a release's history stands in an operation's way. */
export type ReleaseObstacle =
  "in-use" | "absent" | "pending" | "not-deployed" | "no-revision" | "uninstalled";

/** Why a deployer stops. */
export type Cause =
  | { kind: "release-state"; obstacle: ReleaseObstacle }
  | { kind: "missing-dependency"; names: string[] }
  | { kind: "not-installable"; reason: string; file: string }
  | { kind: "refused-flags"; clash: FlagClash }
  | { kind: "render"; error: RenderError }
  | { kind: "unreadable-crd-file"; error?: RenderError; source: SourceLocation }
  | { kind: "malformed"; subject: ChartObject }
  | { kind: "unappliable"; why: Unappliable; subject: ChartObject }
  | { kind: "no-objects" }
  | { kind: "no-release-namespace" }
  | { kind: "no-such-kind"; subject: ChartObject; stored: boolean }
  | { kind: "not-owned"; subject: ChartObject; live: KubeObject }
  | { kind: "stalled"; subject: ChartObject; stall: Stall }
  | { kind: "held"; subject: ChartObject; hold: Hold }
  | { kind: "too-large"; bytes: number }
  | { kind: "names-taken"; subject: ChartObject }
  | { kind: "not-established"; subject: ChartObject }
  | { kind: "refused"; subject: ChartObject; refusal: Refusal; unmet?: Unmet[] };

export interface Failure {
  cause: Cause;
  /** Index into `Trace.steps`. */
  step: number;
  /** What the deployer prints when this is what stops it. */
  message: string;
}

export function subjectOf({ cause }: Pick<Failure, "cause">): ChartObject | undefined {
  return "subject" in cause ? cause.subject : undefined;
}

/** What a step did to one object. */
export interface Touch {
  subject: ChartObject;
  /** Its turn within the step. The objects of one batch go at the same time. */
  batch: number;
  effect: "create" | "change" | "unchanged" | "delete" | "keep" | "skip";
  /** False once the deployer has stopped. The trace goes on as if each failed step had passed. */
  reached: boolean;
  /** The object that the cluster held just before. */
  before?: KubeObject;
  result?: WriteResult;
  /** What a deletion took with it, the object itself included. */
  removed?: StoredObject[];
}

export interface TraceStep {
  /** In the deployer's words: `Pre-install hooks`. */
  label: string;
  /** All that rules and views go by. */
  role: "check" | "write" | "wait" | "delete";
  /** Set where the deployer passes over the step's objects. */
  skipped?: boolean;
  /** The deployer's name for it in a report's JSON. */
  phase: string;
  touches: Touch[];
}

/** A kind that is taken to be served, because the pod that supplies it has had time to start. */
export interface RuntimeApi {
  subject: ChartObject;
  providers: ChartObject[];
}

/** What a pod that was waited for needs from outside the deployment, and is taken to have found. */
export interface Presumption {
  subject: ChartObject;
  requirement: Requirement;
  /** How many Jobs had run by then. */
  jobsBefore?: number;
}

export interface RanJob extends JobRun {
  subject: ChartObject;
  /** Index into `Trace.steps`. */
  step: number;
  failuresBefore: number;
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
  /** Set where `--assume-jobs` settles it. */
  assumable?: boolean;
}

/** The record of one deployment. Whether it succeeds follows from this alone; rules decide whether it loses data. */
export interface Trace {
  deployment: Deployment;
  deployer: DeployerProfile;
  /** `deployment.source`. */
  source: ChartSource;
  chart: Metadata;
  /** Missing without the chart's files: for plain manifests, or a release that is known only by its record. */
  resolved?: ResolvedChart;
  charts: ChartUse[];
  /** Missing on an uninstall, which renders nothing. */
  rendering?: Rendering;
  /** Everything in the chart as configured: crds/, manifest, hooks and dropped hooks. */
  objects: ChartObject[];
  steps: TraceStep[];
  /** In order. The deployer stops at the first; the others wait behind it. */
  failures: Failure[];
  /** What fails at the first try, and passes when the deployer tries again. */
  retried: Failure[];
  runtimeApis: RuntimeApi[];
  /** The objects that its pods wait for. */
  planned: readonly ChartObject[];
  presumed: Presumption[];
  /** Those that ran while the deployer waited. */
  jobs: RanJob[];
  sideDeletions: SideDeletion[];
  unchecked: Unchecked[];
  /** What the deployer's model took for granted. Each follows "Assumes". */
  assumptions: string[];
  /** What stops the uninstall or rollback that the deployer starts after a failure. */
  undoFailure?: Failure;
  /** What the deployer prints. */
  message: string;
  /** CRDs and custom resources that existed and are gone at the end. */
  lost: StoredObject[];
  /** The release that an upgrade, rollback or uninstall starts from. */
  previous?: Release;
  /** The revision that a rollback goes back to. */
  target?: Release;
  before: Cluster;
  /** As the deployer really leaves it, at its first failure if there is one. */
  after: Cluster;
  /** As it would be had every step passed. */
  intended: Cluster;
}
