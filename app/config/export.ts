import { dump } from "js-yaml";
import type { Report, Review } from "../report/types.ts";
import { nameInConfig } from "./accepted.ts";
import type { Acceptance } from "./schema.ts";

const NO_REASON = "Accepted in a review, without a note.";

/** What redaction hid becomes a wildcard, so that the entry still matches. */
function asPattern(text: string): string {
  return text.replace(/\[hidden-\d+\]/g, "*");
}

/** A review's "accept" decisions, as a `.stowage.yaml`. */
export function toConfig(report: Report, review: Review): string {
  const { operation } = report.scenario;
  const accepted = report.findings
    .filter(({ id }) => review[id]?.decision === "accept")
    .map(({ id, rule, objects, severity }): Acceptance => ({
      chart: nameInConfig(report),
      rule,
      id: asPattern(id),
      ...(objects.length > 0 && { objects: [...new Set(objects.map(asPattern))] }),
      severity,
      ...(operation !== "install" && { operation }),
      reason: review[id]?.note?.trim() || NO_REASON,
    }));
  const head =
    "# Save this as .stowage.yaml in the repository, or add these entries to the one that is there.";
  return `${head}\n${dump({ accepted }, { lineWidth: -1 })}`;
}
