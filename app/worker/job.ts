import type { Upload } from "../archive/types.ts";
import type { Charts, Scenario } from "../plan/scenario.ts";

/** A chart as the user gave it. The page holds on to it, so that a new worker can be given it again. */
export interface HeldChart {
  /** The worker opens each id once, and knows the chart by it from then on. */
  id: string;
  upload: Upload;
  /** Which chart, where the upload has several. */
  pick?: string;
}

export type ChartRole = keyof Charts;

/** One click on Apply or Fix all. */
export type RepairStep =
  { kind: "one"; title: string; findingId: string; fixId: string } | { kind: "all"; title: string };

/** All that a report follows from, so that running it again, in any worker, gives the same report. */
export interface Job<Chart = HeldChart> {
  charts: { chart: Chart; previous?: Chart; builtFrom?: Chart };
  scenario: Scenario;
  repairs: RepairStep[];
}
