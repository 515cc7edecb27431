import { oneLine, printable } from "../text/printable.ts";
import type { Finding, Fix, Severity } from "../report/types.ts";
import { placeOf, shortList } from "../report/wording.ts";
import type { Paint, Style } from "./terminal.ts";
import { beside, wrap } from "./text-layout.ts";

export interface TextOptions {
  paint: Paint;
  width: number;
  /** Put before each file's path, so that a terminal can open it. */
  chartFolder?: string;
}

export type Look = { mark: string; colour: Style };

export const LOOKS: Record<Severity | "ok", Look> = {
  ok: { mark: "✔", colour: "green" },
  error: { mark: "✖", colour: "red" },
  warning: { mark: "▲", colour: "yellow" },
  note: { mark: "●", colour: "blue" },
};
const LABEL_WIDTH = 14;
const MAX_LINES = 12;

function findingTitle(finding: Finding, { paint, chartFolder }: TextOptions): string {
  const { mark, colour } = LOOKS[finding.severity];
  const folder = chartFolder ? `${chartFolder}/` : "";
  const place = finding.source ? `  ${paint("cyan", oneLine(folder + placeOf(finding.source)))}` : "";
  return `${paint(colour, `${mark} ${finding.severity}`)} ${paint("bold", finding.rule)}${place}`;
}

/** A note is kept to what it is and what to do. */
export function findingLines(finding: Finding, options: TextOptions, isHelm = true): string[] {
  const { paint, width } = options;
  const prose = (text = ""): string[] => wrap(text, width - LABEL_WIDTH);
  const row = (label: string, lines: string[]): string[] =>
    beside(paint("dim", `  ${label}`.padEnd(LABEL_WIDTH)), LABEL_WIDTH, lines);
  const inFull = (lines: string[]): string[] => (finding.severity === "note" ? [] : lines);
  return [
    findingTitle(finding, options),
    ...beside("  ", 2, wrap(finding.message, width - 2)),
    ...inFull(excerptLines(finding, options)),
    ...row(
      "When",
      (finding.when ?? []).map((value) => `--set ${oneLine(value)}`),
    ),
    ...row(
      "Details",
      shortList(finding.details ?? [], 6).flatMap((detail) =>
        beside("- ", 2, wrap(detail, width - LABEL_WIDTH - 2)),
      ),
    ),
    ...inFull(row("Diff", diffLines(finding.diff ?? "", paint))),
    ...inFull(row("Why", prose(finding.why))),
    ...row(isHelm ? "Helm says" : "Error", shortList(prose(finding.helmSays), MAX_LINES)),
    ...row("Assumes", prose(finding.assumes)),
    ...row("What to do", prose(finding.advice)),
    ...inFull(finding.fixes.flatMap((fix, index) => row(`Fix ${index + 1}`, fixLines(fix, options)))),
  ];
}

function excerptLines({ excerpt, source }: Finding, { paint, width }: TextOptions): string[] {
  if (!excerpt || !source) return [];
  const lines = excerpt.lines.flatMap((text, index) => {
    const line = excerpt.firstLine + index;
    if (Math.abs(line - source.line) > 1) return [];
    const code = printable(text).replaceAll("\n", " ").trimEnd();
    const shown = code.length > width - 12 ? `${code.slice(0, width - 13)}…` : code;
    const gutter = `  ${line === source.line ? ">" : " "} ${String(line).padStart(5)} │ `;
    return [line === source.line ? gutter + shown : paint("dim", gutter + shown)];
  });
  return ["", ...lines, ""];
}

export function diffLines(diff: string, paint: Paint, most = MAX_LINES): string[] {
  const lines = diff ? shortList(printable(diff).trimEnd().split("\n"), most) : [];
  return lines.map((line) =>
    /^[-+]/.test(line) ? paint(line.startsWith("+") ? "green" : "red", line) : line,
  );
}

function fixLines(fix: Fix, { paint, width }: TextOptions): string[] {
  const standing = fix.tried ? paint("green", "✔ tried") : paint("yellow", "? not proven");
  const changes = fix.changes === "commands" ? "changes only commands" : `edits the ${fix.changes}`;
  const caveats = [fix.cost, fix.doubt ?? ""].flatMap((text) => wrap(text, width - LABEL_WIDTH));
  const commands = fix.changes === "commands" ? fix.commands.map((command) => printable(`$ ${command}`)) : [];
  return [
    ...wrap(fix.title, width - LABEL_WIDTH).map((line) => paint("bold", line)),
    `${standing} · ${changes}`,
    ...caveats.map((line) => paint("dim", line)),
    ...shortList(commands, 5).flatMap((command) => command.split("\n")),
  ];
}
