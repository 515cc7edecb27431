// The report for a terminal or a CI log.
import { groupBy } from "../collections/group-by.ts";
import { oneLine } from "../text/printable.ts";
import type { AcceptedFinding } from "../report/checks.ts";
import { type Cell, cellsOf, verdictWords } from "../report/deployers.ts";
import { stageLines, standInLines } from "../report/stack-wording.ts";
import type { ObjectDiff, Outcome, Report } from "../report/types.ts";
import { toneOf } from "../report/tone.ts";
import { uncheckedLines } from "../report/unchecked.ts";
import {
  chartTitle,
  comparisonLines,
  diffTitle,
  ONLY_LIVE_DIFFERS,
  findingCounts,
  scenarioFacts,
  shortList,
} from "../report/wording.ts";
import { diffLines, findingLines, LOOKS, type TextOptions } from "./text-finding.ts";
import { beside, wrap, paragraphs } from "./text-layout.ts";

const KINDS_SHOWN = 24;

export function textReport(report: Report, options: TextOptions, accepted: AcceptedFinding[] = []): string {
  const { paint, width } = options;
  const list = (heading: string, items: string[]): string[] =>
    items.length
      ? [
          paint("bold", heading),
          ...shortList(items).flatMap((item) => beside("  - ", 4, wrap(item, width - 4))),
        ]
      : [];
  const blocks = [
    [
      paint("bold", oneLine(chartTitle(report.chart))),
      ...wrap(scenarioFacts(report).join(" · "), width).map((line) => paint("dim", line)),
    ],
    verdictLines(report, options),
    list("CRDs and custom resources that are deleted", report.lost),
    ...report.findings.map((finding) => findingLines(finding, options, !report.scenario.deployer)),
    list(
      "Accepted",
      accepted.map(({ rule, message, reason }) => `${rule}: ${message}. Reason: ${reason}`),
    ),
    list("Changes", comparisonLines(report)),
    ...(report.comparison?.diffs ?? []).map((diff) => objectDiffLines(diff, options)),
    orderLines(report, options),
    list("Order", stageLines(report)),
    list("Stand-ins", standInLines(report)),
    closingLines(report, options),
  ];
  return `${paragraphs(blocks)}${deployerText(report, options)}`;
}

export function headlineLines(outcome: Outcome, { paint, width }: TextOptions): string[] {
  const { mark, colour } = LOOKS[toneOf(outcome)];
  return beside(
    paint(colour, `${mark} `),
    2,
    wrap(outcome.headline, width - 2).map((line) => paint("bold", paint(colour, line))),
  );
}

/** A mark for each cell, on as few lines as fit. */
function markLines(cells: Cell[], { paint, width }: TextOptions): string[] {
  const rows: string[][] = [];
  let room = 0;
  for (const cell of cells) {
    const { mark, colour } = LOOKS[toneOf(cell)];
    const words = `${mark} ${verdictWords(cell)}`;
    const length = `${cell.title} ${words}   `.length;
    if (length > room) {
      rows.push([]);
      room = width + 1;
    }
    rows.at(-1)?.push(`${cell.title} ${paint(colour, words)}`);
    room -= length;
  }
  return rows.map((row) => row.join("   "));
}

function differences(cells: Cell[], outcome: Outcome): string[] {
  return cells
    .filter((other) => other.succeeds !== outcome.succeeds || toneOf(other) !== toneOf(outcome))
    .map(({ title, headline }) => `With ${title}: ${headline}`);
}

/** The last block of the text. It is empty where no other deployer has been planned. */
export function deployerText(report: Report, options: TextOptions): string {
  const cells = cellsOf(report);
  const others = cells.filter(({ deployer, isOwn }) => deployer !== "helm" && !isOwn);
  if (others.length === 0) return "";
  const remarks = differences(others, report.outcome).flatMap((text) => wrap(text, options.width - 2));
  const lines = beside("  ", 2, [...markLines(cells, options), ...remarks]);
  return `\n${[options.paint("bold", "Under each deployer"), ...lines].join("\n")}\n`;
}

function verdictLines(report: Report, options: TextOptions): string[] {
  const { outcome, assumptions, findings, deployerName = "Helm" } = report;
  const cells = cellsOf(report).filter(({ deployer, isOwn }) => deployer === "helm" || isOwn);
  const unexplained = !outcome.succeeds && !findings.some((finding) => finding.helmSays);
  const remarks = [
    ...differences(cells, outcome),
    ...(unexplained ? [`${deployerName} says: ${outcome.message}`] : []),
    ...uncheckedLines(report),
    ...(assumptions.length ? [`Assumes ${assumptions.join("; ")}.`] : []),
  ];
  return [
    ...headlineLines(outcome, options),
    ...beside("  ", 2, [
      ...markLines(cells, options),
      ...remarks.flatMap((text) => wrap(text, options.width - 2)),
    ]),
  ];
}

function objectDiffLines(diff: ObjectDiff, { paint }: TextOptions): string[] {
  const lines = diff.hunks ? diffLines(diff.hunks, paint, Infinity) : [ONLY_LIVE_DIFFERS];
  return [paint("bold", oneLine(diffTitle(diff))), ...beside("  ", 2, lines)];
}

function orderLines({ steps, deployerName = "Helm" }: Report, { paint, width }: TextOptions): string[] {
  const shown = steps.filter(
    (step) => step.objects.length > 0 || step.action === "check" || step.status === "failed",
  );
  const nameOf = ({ label, phase }: Report["steps"][number]): string => oneLine(label ?? phase);
  const column = shown.reduce((widest, step) => Math.max(widest, nameOf(step).length), 0) + 2;
  const lines = shown.flatMap((step) => {
    const label = `${nameOf(step).padEnd(column)}${(step.action === "check" ? "" : step.action).padEnd(7)}`;
    const suffix = { done: "", failed: `(${deployerName} fails here)`, unreached: "(not reached)" }[
      step.status
    ];
    const text = wrap(
      `${step.phase === "history" ? "the release's revisions" : step.action === "check" ? "the whole manifest against the cluster" : kindCounts(step.objects)} ${suffix}`,
      width - label.length - 4,
    );
    const mark = { done: paint("green", "✔"), failed: paint("red", "✖"), unreached: "·" }[step.status];
    const row = beside(`  ${mark} ${label}`, label.length + 4, text.length ? text : [""]);
    return step.status === "unreached" ? row.map((line) => paint("dim", line)) : row;
  });
  return lines.length ? [paint("bold", "Order"), ...lines] : [];
}

/** Such as "Service, Deployment ×3"; one or two objects are named. */
function kindCounts(objects: string[]): string {
  if (objects.length <= 2) return objects.join(", ");
  const groups = groupBy(objects, (object) => object.replace(/\/.*/s, ""));
  const kinds = Array.from(groups, ([kind, { length }]) => (length > 1 ? `${kind} ×${length}` : kind));
  return shortList(kinds, KINDS_SHOWN).join(", ");
}

function closingLines(report: Report, { paint, width }: TextOptions): string[] {
  const { exploration, findings } = report;
  const fixable = findings.some(
    ({ severity, when, fixes }) => severity !== "note" && !when && fixes.some((fix) => fix.tried),
  );
  const untried = exploration?.untried.length
    ? `; not tried: ${shortList(exploration.untried, 5).join(", ")}`
    : "";
  const remarks = [
    exploration ? `Switches explored: ${exploration.tried.length}${untried}.` : "",
    fixable ? "To write the fixes, run `stowage fix` with the same arguments and `--out DIR`." : "",
  ];
  return [
    paint("bold", findingCounts(report).replace(/^no/, "No")),
    ...remarks.flatMap((text) => wrap(text, width)),
  ];
}
