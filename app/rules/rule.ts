import type { SourceLocation } from "../helm/types.ts";
import type { Charts } from "../plan/scenario.ts";
import type { ChartObject, Failure, Trace } from "../plan/trace.ts";
import type { Finding, Severity } from "../report/types.ts";

export type RuleName =
  | "missing-api"
  | "crd-too-late"
  | "runtime-api"
  | "provider-disabled"
  | "crd-install-hook"
  | "crds-dropped"
  | "templated-crds-dir"
  | "invalid-crd"
  | "removed-api"
  | "version-not-served"
  | "invalid-cr"
  | "unknown-field"
  | "duplicate-crd"
  | "ownership-conflict"
  | "skip-crds-ignored"
  | "webhook-not-ready"
  | "hook-order"
  | "capability-gated"
  | "missing-namespace"
  | "missing-dependency"
  | "render-error"
  | "invalid-flags"
  | "crd-not-upgraded"
  | "crd-deleted"
  | "breaking-crd-change"
  | "release-too-large"
  | "invalid-object"
  | "immutable-field"
  | "data-deleted"
  | "unused-value"
  | "chart-packing";

/** A finding before it is written down: it still points at the chart's objects, so that a fix can act on them. */
export interface Problem extends Pick<
  Finding,
  "message" | "why" | "advice" | "details" | "diff" | "assumes" | "prerequisite"
> {
  rule: RuleName;
  severity: Severity;
  /** Tells it from the rule's other problems, and stays the same across scenarios. */
  key: string;
  /** The objects that suffer: the resource that lacks its kind, the CRD that is refused or deleted. */
  subjects: ChartObject[];
  /** The objects at the other end: the late CRD, the webhook in the way, the other copy. */
  providers?: ChartObject[];
  /** Defaults to the first subject's place. */
  source?: SourceLocation;
  /** The failures of the trace that it explains. */
  failures?: Failure[];
  /** Chart files at fault, such as CRD files that Helm does not see. */
  files?: string[];
  /** `--set` values that would switch the provider on. */
  enable?: string[];
}

export interface Evidence {
  trace: Trace;
  charts: Charts;
  /** The trace's failures that no earlier rule has explained. */
  failures: Failure[];
  /** What the earlier rules found. */
  earlier: Problem[];
}

export type Observation = Omit<Problem, "rule">;

export interface Rule {
  name: RuleName;
  find(evidence: Evidence): Observation[] | Promise<Observation[]>;
}
