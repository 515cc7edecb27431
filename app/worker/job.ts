import type { Charts, Settings } from "../flags/settings.ts";
import type { HandedChart } from "../link/handover.ts";
import type { Outcome } from "../report/types.ts";
import type { StackChoice } from "../stack/types.ts";
import type { TextFile } from "../text/encoding.ts";

/** A chart as the user gave it. The page holds on to it, so that a new worker can be given it again. */
export interface HeldChart extends HandedChart {
  /** The worker opens each id once, and knows the chart by it from then on. */
  id: string;
}

/** What a job holds besides, where its charts are repositories. */
export interface StackJob<Chart> {
  name: string;
  choice: StackChoice;
  /** That of the repository before a change. */
  earlier?: StackChoice;
  /** For the releases that name a chart by repository and version. */
  given: Chart[];
  edits: FileEdit[];
}

/** `name` is a path from the root, and `base` the text that the file had. */
export interface FileEdit extends TextFile {
  base: string;
}

export function choiceTitle({ name }: StackChoice): string {
  return name === "." ? "" : name;
}

/** What the page calls a repository. */
export function repositoryName({ upload: { kind, name } }: HeldChart): string {
  return kind === "archive" ? name.replace(/\.(?:zip|tgz|tar(?:\.gz)?)$/i, "") : name;
}

export type ChartRole = keyof Charts;

/** One click on Apply or Fix all. */
export type RepairStep =
  { kind: "one"; title: string; findingId: string; fixId: string } | { kind: "all"; title: string };

/** What became of a job's repair steps, by title. */
export interface AppliedFixes {
  applied: string[];
  /** Those whose finding this scenario does not have. */
  lapsed: string[];
  /** The outcome without them, if any is applied. */
  standing?: Outcome;
}

/** All that a report follows from, so that any worker, new or old, can answer a question about it. */
export interface Job<Chart = HeldChart> {
  id: number;
  charts: { chart?: Chart; previous?: Chart; builtFrom?: Chart };
  settings: Settings;
  repairs: RepairStep[];
  stack?: StackJob<Chart>;
}

export function heldBy({ charts, stack }: Job): HeldChart[] {
  return [...Object.values(charts), ...(stack?.given ?? [])];
}

/** A job as the worker gets it: charts by `HeldChart.id`. */
export type SentJob = Job<string>;

export function mapCharts<From, To>(
  { chart, previous, builtFrom }: Job<From>["charts"],
  convert: (chart: From) => To,
): Job<To>["charts"] {
  return {
    ...(chart && { chart: convert(chart) }),
    ...(previous && { previous: convert(previous) }),
    ...(builtFrom && { builtFrom: convert(builtFrom) }),
  };
}
