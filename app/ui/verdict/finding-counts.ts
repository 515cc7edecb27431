import type { Finding, Severity } from "../../report/types.ts";
import { count } from "../controls/count.ts";

const SEVERITIES: Severity[] = ["error", "warning", "note"];

/** "1 error · 2 warnings", of the scenario on show: what a sweep found with other values is left out. */
export function findingCounts(findings: Finding[]): string {
  const parts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity && !finding.when);
    return length ? count(length, severity) : [];
  });
  return parts.join(" · ") || "No findings";
}
