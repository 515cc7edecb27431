import type { Finding } from "../../report/types.ts";
import { findingCounts } from "../../report/wording.ts";

/** "1 error · 2 warnings", of the scenario on show: what a sweep found with other values is left out. */
export function ownFindingCounts(findings: Finding[]): string {
  return findingCounts({ findings: findings.filter(({ when }) => !when) }, " · ").replace(/^no/, "No");
}
