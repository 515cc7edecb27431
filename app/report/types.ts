import type { DeployerName } from "../deployment/deployment.ts";
import type { Flags, Operation } from "../deployment/flags.ts";
import type { Delivery } from "../deployment/objects.ts";
import type { ChartUse, HelmVersion, SourceLocation } from "../helm/types.ts";
import type { Tool } from "../stack/types.ts";
import type { Unchecked } from "../trace/trace.ts";

export type Severity = "error" | "warning" | "note";

/** `needs`: it fails, but only outside prerequisites are missing. */
export type Verdict =
  | "installs"
  | "upgrades"
  | "rolls-back"
  | "uninstalls"
  | "syncs"
  | "applies"
  | "needs"
  | "loses-data"
  | "fails";

/** All that the page draws and the command prints. Plain JSON, with no values, and no rendered YAML but the diffs of `comparison`. */
export interface Report {
  formatVersion: 1;
  chart: ChartIdentity;
  previousChart?: ChartIdentity;
  scenario: ScenarioSummary;
  /** What deploys the chart. Missing in a report of version 0.1, where it is Helm. */
  deployerName?: string;
  outcome: Outcome;
  /** The same scenario under Helm 3 and 4, and under 2 where the chart is of that era; in that order of versions. */
  helms: HelmOutcome[];
  /** The same under the other deployers. Missing in a report of version 0.1, and for a stack. */
  deployers?: DeployerOutcome[];
  /** Such as "an empty cluster". */
  assumptions: string[];
  /** What could change the outcome and is not modelled. Missing where there is nothing. */
  unchecked?: Unchecked[];
  steps: Step[];
  /** `Kind/name` of the CRDs and custom resources that existed and would be gone. */
  lost: string[];
  /** Errors first, and the one that stops Helm first of all. */
  findings: Finding[];
  /** Parents before their subcharts. */
  charts: ChartUse[];
  /** In Helm's order. */
  objects: ReportObject[];
  needs: Need[];
  ledger: LedgerEntry[];
  /** Only on an upgrade or rollback. */
  comparison?: Comparison;
  /** Only after a sweep. */
  exploration?: Exploration;
  /** Only where the sender had applied fixes. Every other field is about the chart without them. */
  withFixes?: WithFixes;
  /** Only for a stack: the stages in which its parts can go, by name. */
  order?: string[][];
  /** Only for a stack. `chart` then names its path and environment, and steps, objects and CRDs are in its parts. */
  stack?: StackSummary;
}

export interface ChartIdentity {
  name: string;
  version: string;
  appVersion?: string;
  sha256: string;
}

/** A scenario without anything that may be secret. */
export interface ScenarioSummary {
  /** Missing where it is Helm. */
  deployer?: DeployerName;
  helm: HelmVersion;
  kubeVersion: string;
  operation: Operation;
  release: string;
  namespace: string;
  /** The revision that the operation starts from, where the cluster's files record it. */
  fromRevision?: number;
  /** The revision that a rollback goes back to. */
  toRevision?: number;
  flags: Flags;
  apiVersions: string[];
  /** How many `-f` and `--set` flags, and how many cluster files, were given. */
  valueSources: number;
  clusterFiles: number;
}

export interface Outcome {
  succeeds: boolean;
  /** Set where it passes, but not at the first try. */
  retries?: boolean;
  /** What the deployer would print. */
  message: string;
  verdict: Verdict;
  /** One sentence that starts with Installs, Upgrades, Rolls back, Uninstalls, Syncs, Applies, Needs, Loses data or Fails. */
  headline: string;
  /** Set where `Report.unchecked` has anything: a pass is then no plain pass. */
  partial?: boolean;
}

export interface HelmOutcome extends Outcome {
  helm: HelmVersion;
}

/** `helm` is the Helm that the deployer renders with. */
export interface DeployerOutcome extends HelmOutcome {
  deployer: DeployerName;
}

export interface Step {
  /** As its deployer calls it. Helm: crds, render, check, pre-hooks, release, prune, post-hooks. */
  phase: string;
  /** In its deployer's words: `Pre-install hooks`. Missing in a report of version 0.1. */
  label?: string;
  action: "apply" | "delete" | "check" | "skip";
  /** `Kind/name`, in Helm's order; empty for a check. */
  objects: string[];
  /** Steps after the one that failed show what Helm would do once that is mended. */
  status: "done" | "failed" | "unreached";
}

export interface ReportObject {
  /** Unique, and the same across scenarios: `Kind/name`, with a suffix where that is not enough. */
  id: string;
  apiVersion: string;
  kind: string;
  name: string;
  /** Missing on a cluster-scoped object. */
  namespace?: string;
  /** `ChartUse.id`; the root's for an object of a subchart that an upgrade removes. */
  chart: string;
  role: "crd" | "custom" | "webhook" | "api-service" | "other";
  delivery: Delivery;
  /** Index into `steps`. */
  step: number;
  /** Its turn within the step; objects of one wave go at the same time. */
  wave: number;
  /** What the step does to it, if reached. `keep` is the keep policy; `skip` leaves the cluster as it is. */
  effect: "create" | "change" | "unchanged" | "delete" | "keep" | "skip";
  /** `refused`: the deployer stops at it, or would once earlier failures are fixed. */
  status: "done" | "refused" | "unreached";
  source: SourceLocation;
  hook?: { events: string[]; weight: number };
  /** On a workload: the chart's API groups that its RBAC lets it both watch and change. */
  operates?: string[];
  /** On a webhook: the `group/version/Kind` of the chart's custom resources that it reviews. */
  admits?: string[];
  /** On a webhook or APIService: `id` of the workload that answers for it. */
  backend?: string;
  /** The operation creates it and then fails, and it stays in the cluster. */
  leftBehind?: boolean;
  /** With `refused`: the server takes the request, and the wait for its pods or its deletion runs out. */
  stuck?: boolean;
}

/** An object needs a kind, a webhook's answer, or something without which its pods cannot start. */
export interface Need {
  /** `ReportObject.id`. */
  from: string;
  /** `ReportObject.id` of what supplies it; missing when the chart has none. */
  to?: string;
  /** `group/version/Kind`. */
  api: string;
  /** `late`: the need comes before its supply. `cluster`: the cluster already has it. */
  state: "met" | "late" | "cluster" | "missing";
}

export type CrdFate =
  | "created"
  | "updated"
  | "left" // stays as it is
  | "skipped" // not installed
  | "refused"
  | "kept" // by the keep policy
  | "deleted";

export interface CrdLife {
  install: CrdFate;
  upgrade: CrdFate;
  skipCrds: CrdFate;
  uninstall: CrdFate;
}

export interface LedgerEntry {
  /** `plural.group`. */
  name: string;
  group: string;
  kind: string;
  scope: string;
  versions: { name: string; served: boolean; storage: boolean }[];
  /** Each copy in the chart. Empty when only the cluster has it. */
  suppliers: { chart: string; delivery: Delivery; source: SourceLocation; object: string }[];
  /** Set when the cluster holds it before the operation: the release or field manager that owns it. */
  clusterOwner?: string;
  /** `ReportObject.id` of the resources of its kind. */
  usedBy: string[];
  /** Missing only from the page's first answer, until the other operations have been planned. */
  life?: CrdLife;
}

export interface Finding {
  /** Unique in the report, and the same for the same cause in another scenario. */
  id: string;
  rule: string;
  severity: Severity;
  /** What happens, in one sentence. */
  message: string;
  why: string;
  /** What to do, in words; where no fix is offered, what a person must decide. */
  advice: string;
  /** The error or warning that Helm prints for it. */
  helmSays?: string;
  /** `Kind/name`. */
  objects: string[];
  /** `ReportObject.id` of those that are in the graph. */
  objectIds: string[];
  /** In a stack: the name of the part that suffers, then that of the part at the other end. */
  parts?: string[];
  source?: SourceLocation;
  /** The chart's own text around `source`. */
  excerpt?: { firstLine: number; lines: string[] };
  /** Further lines, such as each field at fault. */
  details?: string[];
  /** A unified diff, as between two copies of a CRD. */
  diff?: string;
  /** What it rests on that a tarball cannot tell. */
  assumes?: string;
  /** The kinds (`group/version/Kind`) that would settle it if the cluster had them. */
  prerequisite?: { apis: string[]; project?: string };
  /** Only on findings from a sweep: the `--set` values that bring it about. */
  when?: string[];
  /** Best first. */
  fixes: Fix[];
}

export interface Fix {
  /** Unique within its finding. */
  id: string;
  title: string;
  /** `chart` edits the chart, and `repository` a stack's files; `commands` changes only flags and commands. */
  changes: "chart" | "repository" | "commands";
  cost: string;
  /** True only if, planned again, the finding is gone and no new error came. */
  tried: boolean;
  /** Why it is not marked as tried. */
  doubt?: string;
  /** Unified, for reading; "" when no file changes. */
  diff: string;
  /** Shell lines, in order. */
  commands: string[];
}

/** Fixes, taken together, and what becomes of the operation with them. */
export interface WithFixes extends Pick<Fix, "diff" | "commands"> {
  /** In the order applied. */
  fixes: { rule: string; title: string; cost: string }[];
  outcome: Outcome;
  /** Those that remain, and those of a sweep of the fixed chart. */
  findings: (FindingSummary & Pick<Finding, "when">)[];
}

export interface Comparison {
  crds: CrdChange[];
  /** What the upgrade does, as far as it gets. */
  objects: ObjectChanges;
  /** Only where it fails: what it would do besides, once that is mended. */
  blocked?: ObjectChanges;
  /** Of each object in `objects` and `blocked`. Missing in a report of version 0.1. */
  diffs?: ObjectDiff[];
  /** Between a fresh install of each chart. Empty where the earlier one is known only by its release. */
  findings: { added: FindingSummary[]; gone: FindingSummary[] };
}

/** `Kind/name`. */
export interface ObjectChanges {
  added: string[];
  changed: string[];
  deleted: string[];
}

export interface ObjectDiff {
  /** `Kind/name`. */
  object: string;
  namespace?: string;
  change: "added" | "changed" | "deleted";
  /** It does not happen, because the operation fails. */
  blocked?: boolean;
  /** Unified hunks between the two manifests, without the data of Secrets. Empty where only the live object differs. */
  hunks: string;
}

export type FindingSummary = Pick<Finding, "id" | "rule" | "severity" | "message">;

export interface CrdChange {
  name: string;
  change: "added" | "removed" | "changed";
  /** Whether the upgrade carries the change out: it never does for crds/. */
  applied: boolean;
  /** It is not applied only because the upgrade fails. */
  blocked?: boolean;
  versions: { added: string[]; removed: string[] };
  /** The first few hundred, removals first; `moreFields` counts the rest. */
  fields: { version: string; path: string; change: "added" | "removed" | "changed"; detail?: string }[];
  moreFields: number;
}

export interface Exploration {
  /** `set` is the flipped switch, after the enclosing ones that it needs. */
  tried: {
    set: string[];
    testedAt: SourceLocation;
    verdict: Verdict;
    findingIds: string[];
    /** What goes wrong, where no finding has this `when`: the chart asks for another value, or another flip found it first. */
    headline?: string;
  }[];
  /** Values that look like switches, and turned out not to take true or false. */
  leftOut?: { path: string; reason: string }[];
  /** Switches that the budget, or cancelling, left untried. */
  untried: string[];
  /** The most scenarios that the sweep may plan. */
  budget: number;
}

/** What a team decided in a review, by `Finding.id`. */
export type Review = Record<string, ReviewEntry>;

export interface ReviewEntry {
  decision?: "fix" | "accept" | "later";
  note?: string;
  /** The finding as it was, already redacted, for when the report no longer has it. */
  finding?: FindingSummary & Pick<Finding, "when">;
  /** An applied fix removed the finding, or some other change did. */
  fate?: "fixed" | "gone";
}

/** What a report holds besides, where it is about a stack of releases. */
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
