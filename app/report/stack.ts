// What a report holds besides, where it is about a stack of releases.
import type { SourceLocation } from "../helm/types.ts";
import type { Tool } from "../stack/types.ts";
import type { Report, Verdict } from "./types.ts";

export interface StackSummary {
  tool: Tool;
  /** From the repository's root, as is every `source` of the report's own findings. */
  path: string;
  environment?: string;
  /** In an order that works, after those that a change removes. */
  parts: ReportPart[];
  needs: ReportPartNeed[];
  /** What `stowage pull` would fetch. */
  missingCharts: { repository: string; name: string; version: string }[];
  /** Values that were made up, because only the real tool or cluster has them. */
  standIns: Remark[];
}

export interface Remark {
  what: string;
  why: string;
  source: SourceLocation;
}

/** A helmfile release, an Application, a Kustomization or a HelmRelease. */
export interface ReportPart {
  /** Unique, and as in `Report.order`. */
  name: string;
  kind: "helmfile" | "application" | "kustomization" | "helm-release" | "manifests";
  namespace: string;
  cluster?: string;
  source: SourceLocation;
  /** The part that creates it, and those that the repository names as going before it. */
  parent?: string;
  after: string[];
  /** `unchecked`: nothing of it could be read. `inactive`: its tool leaves it alone. */
  verdict: Verdict | "unchecked" | "inactive";
  /** Set where only some of it could be read. */
  partial?: boolean;
  unchecked: Remark[];
  /**
   * Its own picture: one for each chart, on the cluster as the parts before it leave it. Paths are its chart's.
   * A link may leave these out.
   */
  reports: PartReport[];
}

export type PartReport = Omit<Report, "stack" | "order">;

/** `from` needs something of `to`. */
export interface ReportPartNeed {
  from: string;
  to: string;
  kind: "kind" | "capability" | "webhook" | "namespace" | "object";
  /** Such as "the kind Widget". */
  what: string;
  /** `Kind/name`, of `from`. */
  objects: string[];
  /** Whether the repository's order sees to it. */
  declared: boolean;
  /** `Finding.id`, where it is a fault that it does not. */
  finding?: string;
}
