// The results of one run of `stowage check`, which may hold many charts, each under several settings.
import { counted } from "./counted.ts";
import { cellsOf } from "./deployers.ts";
import type { Finding, Report, Review } from "./types.ts";
import { toneOf } from "./tone.ts";
import { findingCounts } from "./wording.ts";

/** What tells a check from the others of its run. */
export interface CheckName {
  /** Of the chart or the stack. */
  path: string;
  /** One of the chart's `ci/*-values.yaml`. */
  values?: string;
  /** These two only where `.stowage.yaml` lists several. */
  deployer?: string;
  kubeVersion?: string;
  /** The Git ref that it is an upgrade from. */
  since?: string;
}

export interface Predicted {
  check: CheckName;
  status: "passed" | "failed";
  /** With the accepted findings too. */
  report: Report;
  review: Review;
}

export interface Unpredicted {
  check: CheckName;
  /** `skipped`: an upgrade whose starting point cannot be had. */
  status: "unreadable" | "skipped";
  error: string;
}

export type CheckResult = Predicted | Unpredicted;

export interface Run {
  results: CheckResult[];
  /** A sentence for each accepted finding that is no longer found. */
  unmatched: string[];
}

function variantOf({ values, deployer, kubeVersion, since }: CheckName): string {
  const ref = since?.replace(/^([\da-f]{7})[\da-f]{33,}$/, "$1");
  return [values, deployer, kubeVersion && `Kubernetes ${kubeVersion}`, ref && `upgrade from ${ref}`]
    .filter(Boolean)
    .join(", ");
}

export function checkTitle(check: CheckName): string {
  return variantOf(check) ? `${check.path} (${variantOf(check)})` : check.path;
}

export function openFindings({ findings }: Report, review: Review): Finding[] {
  return findings.filter(({ id }) => review[id]?.decision !== "accept");
}

export interface AcceptedFinding extends Finding {
  reason: string;
}

export function acceptedFindings({ findings }: Report, review: Review): AcceptedFinding[] {
  return findings
    .filter(({ id }) => review[id]?.decision === "accept")
    .map((finding) => ({ ...finding, reason: review[finding.id]?.note ?? "" }));
}

/** An accepted finding fails no check, and still keeps it from being green. */
export function resultTone(result: CheckResult): "ok" | "warning" | "error" {
  if (!("report" in result)) return result.status === "skipped" ? "warning" : "error";
  if (result.status === "failed") return "error";
  const { outcome, findings } = result.report;
  return toneOf(outcome) === "ok" && findings.every(({ severity }) => severity === "note") ? "ok" : "warning";
}

export function resultHeadline(result: CheckResult): string {
  if (!("report" in result)) return `Not checked: ${result.error}`;
  const { report, review } = result;
  // The verdict names the first finding.
  const [open] = openFindings(report, review);
  return open && result.status === "failed" && open !== report.findings[0]
    ? `Besides what is accepted: ${open.message}`
    : report.outcome.headline;
}

/** Such as "1 warning, 2 accepted"; "" where there is nothing. */
export function resultCounts(result: CheckResult): string {
  if (!("report" in result)) return "";
  const findings = openFindings(result.report, result.review);
  const accepted = result.report.findings.length - findings.length;
  const failing =
    result.report.deployers && cellsOf(result.report).filter(({ succeeds, isOwn }) => !succeeds && !isOwn);
  return [
    findings.length > 0 && findingCounts({ findings }),
    accepted > 0 && `${accepted} accepted`,
    failing?.length && `does not pass under ${failing.map(({ title }) => title).join(", ")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const STATUS_WORDS = { failed: "failed", unreadable: "unreadable", skipped: "not checked", passed: "passed" };

/** Such as "5 checks of 3 charts: 1 failed, 4 passed". */
export function runHeadline({ results, unmatched }: Run): string {
  if (results.length === 0) return "Nothing to check: no chart was added or changed";
  const charts = new Set(results.map(({ check }) => check.path)).size;
  const isStack = results.some((result) => "report" in result && result.report.stack);
  const subject = counted(charts, isStack ? "stack" : "chart");
  const counts = Object.entries(STATUS_WORDS).flatMap(([status, word]) => {
    const count = results.filter((result) => result.status === status).length;
    return count > 0 ? [`${count} ${word}`] : [];
  });
  const stale =
    unmatched.length > 0 ? `; ${counted(unmatched.length, "accepted finding")} no longer found` : "";
  return `${charts === results.length ? "" : `${results.length} checks of `}${subject}: ${counts.join(", ")}${stale}`;
}

export interface Recurring {
  finding: Finding;
  /** The checks that found it. */
  results: [Predicted, ...Predicted[]];
}

/** The open findings, each once however many checks of its chart found it. */
export function distinctFindings(results: CheckResult[]): Recurring[] {
  const distinct = new Map<string, Recurring>();
  for (const result of results.filter((each) => "report" in each))
    for (const finding of openFindings(result.report, result.review)) {
      const key = JSON.stringify([result.check.path, finding.id, finding.severity, finding.objects]);
      if (!distinct.get(key)?.results.push(result)) distinct.set(key, { finding, results: [result] });
    }
  return [...distinct.values()];
}

/** The checks that found it, by what sets them apart; none where all checks of its chart did. */
export function onlyIn({ results }: Recurring, all: CheckResult[]): string[] {
  const ofChart = all.filter(({ check }) => check.path === results[0].check.path);
  return ofChart.length === results.length ? [] : results.map(({ check }) => variantOf(check) || "install");
}
