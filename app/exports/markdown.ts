import { cellsOf, deployerOf, verdictWords } from "../report/deployers.ts";
import { fateLabel, isDecided, minutesOf } from "../report/decisions.ts";
import { smallerAndSmaller } from "../report/omissions.ts";
import { code, codeBlock, prose, table } from "./markdown/escape.ts";
import { toMermaid } from "../graph/draw/mermaid.ts";
import type { Finding, Fix, Report, Review, WithFixes } from "../report/types.ts";
import { stageLines, standInLines } from "../report/stack-wording.ts";
import { toneOf } from "../report/tone.ts";
import { uncheckedLines } from "../report/unchecked.ts";
import {
  chartTitle,
  comparisonLines,
  DECISION_LABELS,
  diffTitle,
  ONLY_LIVE_DIFFERS,
  findingCounts,
  fixedHeadline,
  fixStanding,
  LEDGER_HEADINGS,
  ledgerRow,
  placeOf,
  remainingLines,
  scenarioFacts,
  shortLabel,
  shortList,
  standingHeadline,
} from "../report/wording.ts";

/** GitHub refuses a comment of more than 65,536 characters. */
export const MAX_LENGTH = 65_000;
const MOST_DIFF_LINES = 80;
/** Mermaid shrinks a larger stack past reading. */
const MOST_PARTS_DRAWN = 60;

export const MARKS = { ok: "✅", error: "❌", warning: "⚠️", note: "ℹ️" };

type Blocks = (string | false | undefined)[];

/** For a pull request or the minutes of a review. `link` is the address of the same report. */
export function toMarkdown(report: Report, review: Review = {}, link?: string): string {
  let text = "";
  const omitted: string[] = [];
  for (const smaller of smallerAndSmaller({ report, review, omitted: [] })) {
    const next = join(reportBlocks(smaller.report, review, link));
    if (next !== text) omitted.push(...smaller.omitted.slice(-1));
    text = next;
    if (text.length <= MAX_LENGTH) break;
  }
  return `${join([text, omitted.length > 0 && `Left out to fit a comment: ${omitted.join("; ")}.`])}\n`;
}

export function join(blocks: Blocks): string {
  return blocks.filter(Boolean).join("\n\n");
}

export function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** `summary` is HTML, so never text from a report. */
export function folded(summary: string, blocks: Blocks): string {
  return join([`<details><summary>${summary}</summary>`, ...blocks, "</details>"]);
}

function reportBlocks(report: Report, review: Review, link: string | undefined): Blocks {
  const { chart, outcome, assumptions, lost, findings, ledger, objects } = report;
  const verdicts = cellsOf(report).map(
    (cell) => `${cell.title} ${MARKS[toneOf(cell)]} ${verdictWords(cell)}`,
  );
  const changes = comparisonLines(report);
  const standIns = standInLines(report);
  return [
    `## ${MARKS[toneOf(outcome)]} ${prose(chartTitle(chart))}`,
    `**${prose(standingHeadline(report))}**`,
    list([
      [...verdicts, findingCounts(report)].join(" · "),
      `Scenario: ${prose(scenarioFacts(report).join(" · "))}`,
      ...uncheckedLines(report).map(prose),
      ...(assumptions.length > 0 ? [`Assumes ${prose(assumptions.join("; "))}`] : []),
      ...(link ? [`[Open the full report](<${link.replace(/[<>\s\\]/g, encodeURIComponent)}>)`] : []),
    ]),
    ...(report.withFixes ? withFixesBlocks(report.withFixes) : []),
    lost.length > 0 && join(["### Lost", list(shortList(lost, 20).map(code))]),
    decisionTable(findings, review),
    findings.length > 0 && "### Findings",
    ...findings.flatMap((finding) => findingBlocks(finding, deployerOf(report))),
    changes.length > 0 &&
      join([
        `### What the ${report.scenario.operation} changes`,
        list(shortList(changes, 30).map(prose)),
        ...objectBlocks(report),
      ]),
    objects.length > 0 && join(["### Order", codeBlock(toMermaid(report), "mermaid")]),
    !!report.order &&
      join([
        "### Order",
        list(stageLines(report).map(prose)),
        isDrawable(report) && codeBlock(toMermaid(report), "mermaid"),
      ]),
    standIns.length > 0 &&
      folded(`Stand-ins (${standIns.length})`, [list(shortList(standIns, 30).map(prose))]),
    ledger.length > 0 && folded(`CRDs (${ledger.length})`, [table(LEDGER_HEADINGS, ledger.map(ledgerRow))]),
    `Predicted by Stowage, without a cluster, from ${chart.sha256 ? `the chart with SHA-256 ${code(chart.sha256)}` : report.stack ? "the repository" : "the stored release"}.`,
  ];
}

/** Where the diffs had to be left out, the objects are still named. */
function objectBlocks({ comparison }: Report): Blocks {
  if (!comparison) return [];
  const { diffs, objects } = comparison;
  if (!diffs)
    return [
      list(
        (["deleted", "added", "changed"] as const).flatMap((change) =>
          shortList(objects[change], 100).map((label) => `${code(label)} is ${change}`),
        ),
      ),
    ];
  const blocks = diffs.flatMap((diff) => [
    `**${prose(diffTitle(diff))}**`,
    diff.hunks ? diffBlock(diff.hunks) : ONLY_LIVE_DIFFERS,
  ]);
  return [diffs.length > 0 && folded(`Diffs (${diffs.length})`, blocks)];
}

function isDrawable({ order = [] }: Report): boolean {
  return order.flat().length <= MOST_PARTS_DRAWN;
}

function withFixesBlocks(withFixes: WithFixes): Blocks {
  const { fixes, outcome, findings } = withFixes;
  const changes = changeBlocks(withFixes);
  return [
    `### ${MARKS[toneOf(outcome)]} ${prose(fixedHeadline(withFixes))}`,
    list(fixes.map(({ title, cost }) => `**${prose(title)}.** ${prose(cost)}`)),
    findings.length > 0 && join(["What remains:", list(shortList(remainingLines(withFixes), 20).map(prose))]),
    changes.some(Boolean) && folded("Changes and commands", changes),
    "The rest of this report is about the chart as it stands.",
  ];
}

function decisionTable(findings: Finding[], review: Review): string | false {
  const minutes = minutesOf(findings, review);
  const rows = minutes.filter(isDecided).map((minute) => {
    const { decision, note = "", fate, finding } = minute;
    const mark = fate ? `(${fateLabel(minute)}) ` : "";
    return [
      decision ? DECISION_LABELS[decision] : "Open",
      `${mark}${finding.rule}: ${finding.message}`,
      note,
    ];
  });
  const open = minutes.length - rows.length;
  return (
    rows.length > 0 &&
    join([
      "### Decisions",
      table(["Decision", "Finding", "Note"], rows),
      open > 0 && `Not reviewed: ${open}.`,
    ])
  );
}

export function findingBlocks(finding: Finding, deployer = "Helm"): Blocks {
  const { severity, rule, message, why, advice, helmSays, source, excerpt, details = [], diff } = finding;
  const { objects, when, assumes, fixes } = finding;
  const evidence = [
    helmSays && join([`${deployer} will say:`, codeBlock(helmSays, "text")]),
    source &&
      excerpt &&
      join([
        `${code(source.file)}, from line ${excerpt.firstLine}:`,
        codeBlock(excerpt.lines.join("\n"), "yaml"),
      ]),
    list(shortList(details, 20).map(prose)),
    diff && diffBlock(diff),
  ];
  return [
    `#### ${MARKS[severity]} ${code(rule)} (${severity})${source ? ` in ${code(placeOf(source))}` : ""}`,
    `**${prose(message)}**`,
    prose(why),
    list([
      ...(when ? [`Only with ${when.map((set) => code(`--set ${set}`)).join(" ")}`] : []),
      ...(objects.length > 0
        ? [`Objects: ${shortList(objects, 4).map(shortLabel).map(code).join(", ")}`]
        : []),
      ...(assumes ? [`Assumes: ${prose(assumes)}`] : []),
      `What to do: ${prose(advice)}`,
    ]),
    evidence.some(Boolean) && folded("Evidence", evidence),
    fixes.length > 0 && folded(`Fixes (${fixes.length})`, fixes.flatMap(fixBlocks)),
  ];
}

function fixBlocks(fix: Fix): Blocks {
  return [
    `##### ${prose(fix.title)}`,
    `${prose(fixStanding(fix))} Cost: ${prose(fix.cost)}`,
    ...changeBlocks(fix),
  ];
}

function changeBlocks({ diff, commands }: Pick<Fix, "diff" | "commands">): Blocks {
  return [diff && diffBlock(diff), commands.length > 0 && codeBlock(commands.join("\n"), "sh")];
}

function diffBlock(diff: string): string {
  return codeBlock(shortList(diff.split("\n"), MOST_DIFF_LINES).join("\n"), "diff");
}
