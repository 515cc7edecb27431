import type { DroppedConfig } from "../../config/dropped.ts";
import type { Flags } from "../../deployment/flags.ts";
import { type Declaration, DEFAULT_SETTINGS, needsChart, type Settings } from "../../flags/settings.ts";
import type { TextFile } from "../../text/encoding.ts";
import type { ChartRole, FileEdit, HeldChart, RepairStep } from "../../worker/job.ts";

export type Picks = Pick<Settings, "deployer" | "operation" | "helm" | "kubeVersion">;

export interface OpenChart {
  held: HeldChart;
  name: string;
  version: string;
}

/** All that the user has given. Plain data that is never changed in place, so it can be stored and put back. */
export interface Work {
  charts: Partial<Record<ChartRole, HeldChart>>;
  picks: Picks;
  flagsLine: string;
  /** The deployer's options, set by clicks. They go over the flags line. */
  options?: Flags;
  declaration?: Declaration;
  valuesFiles: TextFile[];
  /** The editor's text when it was last valid. */
  editedValues: string;
  /** `path=value`, set by clicks. */
  sets: string[];
  /** The `when` of the swept finding on show; the next one replaces it. */
  trial: string[];
  /** `ValueEntry.key` of the value sources that the user has put in order. */
  valuesOrder?: string[];
  cluster: TextFile[];
  /** `group/version/Kind`, assumed present by clicks. */
  assumed: string[];
  /** `--assume-jobs`, set by a click. */
  assumesJobs?: boolean;
  repairs: RepairStep[];
  /** The `.stowage.yaml` that came with the chart. Its files and APIs are also in `cluster` and `assumed`. */
  config?: DroppedConfig;
  /** For a stack: the charts that it names by repository and version. */
  givenCharts?: OpenChart[];
  /** For a stack: its files that the user has changed. */
  edits?: FileEdit[];
  /** The title of the example that this work started from. */
  example?: string;
}

const { deployer, operation, helm, kubeVersion } = DEFAULT_SETTINGS;

export const NO_WORK: Work = {
  charts: {},
  picks: { deployer, operation, helm, kubeVersion },
  flagsLine: "",
  valuesFiles: [],
  editedValues: "",
  sets: [],
  trial: [],
  cluster: [],
  assumed: [],
  repairs: [],
};

/** Whether there is enough for a report. A rollback or uninstall can do with the cluster's files alone. */
export function canRun({ charts, picks, cluster }: Work): boolean {
  return charts.chart !== undefined || (!needsChart(picks) && cluster.length > 0);
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Adds `path=value` entries in place of earlier ones for the same paths. */
export function withSets(sets: string[], added: string[]): string[] {
  const pathOf = (set: string): string => set.slice(0, set.indexOf("="));
  const replaced = new Set(added.map(pathOf));
  return [...sets.filter((set) => !replaced.has(pathOf(set))), ...added];
}
