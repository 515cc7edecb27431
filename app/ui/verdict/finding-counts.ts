import { counted } from "../../report/counted.ts";
import { SEVERITIES } from "../../report/severity.ts";
import type { Finding } from "../../report/types.ts";

/** "1 error · 2 warnings", of the scenario on show: what a sweep found with other values is left out. */
export function findingCounts(findings: Finding[]): string {
  const parts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity && !finding.when);
    return length ? counted(length, severity) : [];
  });
  return parts.join(" · ") || "No findings";
}
