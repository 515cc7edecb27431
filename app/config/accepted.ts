// Findings that a team has decided to live with.
import { bySeverity } from "../report/severity.ts";
import type { Finding, Report, Review } from "../report/types.ts";
import type { Acceptance } from "./schema.ts";

export interface AcceptedEntry extends Acceptance {
  line: number;
}

export interface Accepting {
  /** An "accept" for each finding that an entry covers, with the entry's reason. */
  review: Review;
  used: AcceptedEntry[];
  /** Those that are meant for this chart and operation, and cover nothing. */
  unused: AcceptedEntry[];
}

/** `*` stands for any text, and nothing else is special: ids hold brackets and braces. */
export function matches(pattern: string, text: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return text === first;
  let from = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && from <= text.length - last.length;
}

/** One finding holds all objects with its cause, so an entry must not cover one that has spread or grown worse. */
function covers(
  { rule, id = "*", objects = ["*"], severity = "error" }: Acceptance,
  finding: Finding,
): boolean {
  return (
    rule === finding.rule &&
    matches(id, finding.id) &&
    bySeverity({ severity }, finding) <= 0 &&
    finding.objects.every((object) =>
      objects.some((pattern) => matches(pattern.replace(/^CRD\//, "CustomResourceDefinition/"), object)),
    )
  );
}

/** What an entry's `chart` is matched with. */
export function nameInConfig({ chart, stack }: Report): string {
  return stack ? stack.path || "." : chart.name;
}

export function accept(report: Report, entries: AcceptedEntry[]): Accepting {
  const { scenario, findings } = report;
  const meant = entries.filter(
    (entry) =>
      matches(entry.chart, nameInConfig(report)) &&
      (entry.operation ?? scenario.operation) === scenario.operation,
  );
  const used = meant.filter((entry) => findings.some((finding) => covers(entry, finding)));
  const review: Review = {};
  for (const finding of findings) {
    const entry = used.find((each) => covers(each, finding));
    if (entry) review[finding.id] = { decision: "accept", note: entry.reason };
  }
  return { review, used, unused: meant.filter((entry) => !used.includes(entry)) };
}

export function unmatchedRemark(file: string, { line, rule, chart, operation }: AcceptedEntry): string {
  const hint = operation ? "" : " If only an upgrade finds it, add `operation: upgrade`.";
  return `${file}, line ${line}: no finding matches the accepted ${rule} of ${chart}. Remove the entry, or bring it up to date.${hint}`;
}
