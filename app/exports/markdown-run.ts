// One comment for a run of many checks.
import {
  acceptedFindings,
  type CheckResult,
  checkTitle,
  distinctFindings,
  onlyIn,
  type Recurring,
  resultCounts,
  resultHeadline,
  resultTone,
  type Run,
  runHeadline,
} from "../report/checks.ts";
import { counted } from "../report/counted.ts";
import { bySeverity } from "../report/severity.ts";
import { shortList } from "../report/wording.ts";
import { clipped } from "../text/phrases.ts";
import { findingBlocks, folded, join, list, MARKS, MAX_LENGTH } from "./markdown.ts";
import { code, prose, table } from "./markdown/escape.ts";

const TONES = ["error", "warning", "ok"] as const;
const MOST_ROWS = 60;
const LONGEST_CELL = 200;

export function runToMarkdown(run: Run): string {
  const { results, unmatched } = run;
  const [errors = [], warnings = [], clean = []] = TONES.map((tone) =>
    results.filter((result) => resultTone(result) === tone),
  );
  const tone = errors.length > 0 ? "error" : warnings.length + unmatched.length > 0 ? "warning" : "ok";
  const accepted = acceptedLines(results);
  const troubled = [...errors, ...warnings];
  const summary = join([
    `## ${MARKS[tone]} ${runHeadline(run)}`,
    troubled.length > 0 && resultTable(troubled),
    clean.length > 0 && folded(`${MARKS.ok} Clean (${clean.length})`, [resultTable(clean)]),
    list(shortList(unmatched).map((text) => prose(cut(text)))),
    accepted.length > 0 && folded(`Accepted (${accepted.length})`, [list(shortList(accepted, 30))]),
  ]);
  const found = distinctFindings(results)
    .filter(({ finding }) => finding.severity !== "note")
    .sort((a, b) => bySeverity(a.finding, b.finding));
  // Worst first, for as long as there is room: all in full, or else without evidence and fixes.
  const room = MAX_LENGTH - summary.length;
  const inFull = found.map((each) => section(each, results));
  const sections = join(inFull).length <= room ? inFull : found.map((each) => section(brief(each), results));
  let length = 0;
  const shown = sections.filter((text) => (length += text.length + 2) <= room);
  const left = found.length - shown.length;
  const omitted = `Left out to fit a comment: evidence and fixes${left > 0 ? `; ${counted(left, "finding")}` : ""}.`;
  return `${join([summary, ...shown, sections !== inFull && omitted, "Predicted by Stowage, without a cluster."])}\n`;
}

function cut(text: string): string {
  return clipped(text, LONGEST_CELL);
}

function resultTable(results: CheckResult[]): string {
  const rows = results
    .slice(0, MOST_ROWS)
    .map((result) => [
      MARKS[resultTone(result)],
      ...[checkTitle(result.check), resultHeadline(result), resultCounts(result)].map(cut),
    ]);
  const more = results.length - rows.length;
  return join([table(["", "Check", "Verdict", "Findings"], rows), more > 0 && `… and ${more} more.`]);
}

function acceptedLines(results: CheckResult[]): string[] {
  const lines = results
    .filter((result) => "report" in result)
    .flatMap(({ check, report, review }) =>
      acceptedFindings(report, review).map(({ rule, reason }) =>
        prose(cut(`${check.path}, ${rule}: ${reason}`)),
      ),
    );
  return [...new Set(lines)];
}

function brief({ finding, results }: Recurring): Recurring {
  const without = { fixes: [], helmSays: undefined, excerpt: undefined, details: undefined, diff: undefined };
  return { finding: { ...finding, ...without }, results };
}

function section(recurring: Recurring, results: CheckResult[]): string {
  const only = onlyIn(recurring, results);
  return join([
    `### ${code(recurring.results[0].check.path)}`,
    only.length > 0 && `Found with: ${prose(shortList(only, 5).join("; "))}`,
    ...findingBlocks(recurring.finding),
  ]);
}
