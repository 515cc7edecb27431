import { groupBy } from "../../collections/group-by.ts";
import { bySeverity } from "../../report/severity.ts";
import type { Finding, Need, Report, ReportObject } from "../../report/types.ts";

const WORKLOADS = new Set(["Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod"]);

export const isWorkload = ({ kind, role }: ReportObject): boolean => role === "other" && WORKLOADS.has(kind);
export const isBroken = ({ state }: Pick<Need, "state">): boolean => state === "late" || state === "missing";

/** What the picture asks of one report, indexed. */
export class Facts {
  readonly objects: Map<string, ReportObject>;
  /** The objects that come after something needs them. */
  readonly late: Set<string | undefined>;
  /** The workloads that answer for a webhook or an APIService. */
  readonly backends: Set<string | undefined>;
  /** The names of the CRDs that differ from the cluster's, and that an upgrade leaves as they are. */
  readonly unapplied: Map<string, string>;
  private readonly findings: Map<string, { finding: Finding }[]>;
  private readonly kinds: Map<string, string>;

  constructor(readonly report: Report) {
    this.objects = new Map(report.objects.map((object) => [object.id, object]));
    this.late = new Set(report.needs.filter(({ state }) => state === "late").map(({ to }) => to));
    this.backends = new Set(report.objects.map(({ backend }) => backend));
    this.unapplied = new Map(
      report.comparison?.crds.filter(({ applied }) => !applied).map(({ name, change }) => [name, change]),
    );
    // A finding from a sweep belongs to another scenario than the one drawn.
    const touches = report.findings.flatMap((finding) =>
      finding.when ? [] : finding.objectIds.map((id) => ({ id, finding })),
    );
    this.findings = groupBy(touches, ({ id }) => id);
    this.kinds = new Map(report.ledger.map(({ name, kind }) => [name, kind]));
  }

  /** Worst first. */
  findingsOn(objects: ReportObject[]): Finding[] {
    const touches = objects.flatMap(({ id }) => this.findings.get(id) ?? []);
    return [...new Set(touches.map(({ finding }) => finding))].sort(bySeverity);
  }

  troubleOf({ id, status }: ReportObject): "error" | "warning" | undefined {
    const has = (severity: string): boolean | undefined =>
      this.findings.get(id)?.some(({ finding }) => finding.severity === severity);
    if (status === "refused" || this.late.has(id) || has("error")) return "error";
    return has("warning") ? "warning" : undefined;
  }

  /** The kind that a CRD defines. */
  definedKind({ role, name }: ReportObject): string | undefined {
    return (role === "crd" && this.kinds.get(name)) || undefined;
  }
}

/** The API group that a CRD defines, or that another object belongs to. */
export function apiGroupOf({ role, name, apiVersion }: ReportObject): string {
  return role === "crd"
    ? name.slice(name.indexOf(".") + 1)
    : apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** Why a supply is not there when it is needed. */
export function whyLate(supply: ReportObject | undefined): string {
  return supply?.effect === "skip" ? "skipped" : supply?.role === "webhook" ? "not ready" : "too late";
}
