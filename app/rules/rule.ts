import type { ChartObject } from "../deployment/objects.ts";
import type { SourceLocation } from "../helm/types.ts";
import type { Finding, Severity } from "../report/types.ts";
import type { Failure, Trace } from "../trace/trace.ts";

/** A finding before it is written down: it still points at the chart's objects, so that a fix can act on them. */
export interface Problem extends Pick<
  Finding,
  "message" | "why" | "advice" | "details" | "diff" | "assumes" | "prerequisite"
> {
  rule: string;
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
  /** What the cluster must be given first, where the chart is not at fault: "the namespace batch". */
  missing?: string;
  /** What pods are taken to find in the cluster: "Secret/login". The verdict states it. */
  podsNeed?: string;
  /** A warning that data or fields are lost. No fix may bring one. */
  lossy?: boolean;
  /** A note that is offered fixes, as errors and warnings are. */
  fixable?: boolean;
}

export interface Evidence {
  trace: Trace;

  /** The trace's failures that no earlier rule has explained. */
  failures: Failure[];
  /** What the earlier rules found. */
  earlier: Problem[];
}

/** What a rule returns. */
export type NewProblem = Omit<Problem, "rule">;

/** The page shows it, docs/rules.md is made from it, and a test runs the example. */
interface Manual {
  summary: string;
  explanation: string;
  /** A chart's files. Those under `old/` are the installed chart's, and `cluster.yaml` is the cluster. */
  example: Record<string, string>;
  /** What `stowage check` needs besides the chart. */
  flags?: string;
}

export interface Rule {
  name: string;
  manual: Manual;
  /** Its errors and warnings answer "does this upgrade lose data?". */
  aboutData?: boolean;
  /** A required value that is unset can cause it, so the sweep passes over it while the chart asks for one. */
  followsFromValues?: boolean;
  find(evidence: Evidence): NewProblem[] | Promise<NewProblem[]>;
}
