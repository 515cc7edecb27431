// What `fix` prints, for a chart and for a stack.
import type { AppliedFix } from "../repair/repair.ts";
import type { Report } from "../report/types.ts";
import { oneLine } from "../text/printable.ts";
import { painter, terminalWidth } from "./terminal.ts";
import { findingLines } from "./text-finding.ts";
import { beside, wrap, paragraphs } from "./text-layout.ts";
import { headlineLines } from "./text-report.ts";

export interface NextStep {
  sentence: string;
  command?: string;
}

/** `report` is the one with the fixes. Gives the exit status. */
export function printFixes(
  applied: Pick<AppliedFix, "rule" | "title" | "cost">[],
  report: Report,
  next: NextStep,
): number {
  const options = { paint: painter(), width: terminalWidth() };
  const { paint, width } = options;
  const remaining = report.findings.filter(({ severity }) => severity !== "note");
  const blocks = [
    ...(applied.length + remaining.length === 0 ? [["Nothing needs fixing."]] : []),
    ...applied.map(({ rule, title, cost }) => [
      `${paint("green", "✔ fixed")} ${paint("bold", rule)}`,
      ...beside("  ", 2, [
        ...wrap(title, width - 2),
        ...wrap(cost, width - 2).map((line) => paint("dim", line)),
      ]),
    ]),
    ...(remaining.length ? [[paint("bold", "Not fixed")]] : []),
    ...remaining.map((finding) => findingLines(finding, options)),
    headlineLines(report.outcome, options),
    [...wrap(next.sentence, width), ...(next.command ? [`  ${oneLine(next.command)}`] : [])],
  ];
  process.stdout.write(paragraphs(blocks));
  return report.outcome.succeeds && !remaining.some(({ severity }) => severity === "error") ? 0 : 1;
}
