// A workspace as it lies in IndexedDB, as docs/storage.md describes it.
import { InputError } from "../../errors/input.ts";
import { NO_WORK } from "../store/work.ts";
import { countDecisions, newWorkspace, type Origin, originOf, type Workspace } from "../store/workspace.ts";

/** A new optional field needs no new version. Any other change needs one, and a migration. */
export const VERSION = 2;

/** What the start page shows of a workspace, and what tabs compare before they write. */
export interface Summary extends Pick<Workspace, "id" | "chartName" | "seen" | "source"> {
  version: number;
  /** Counts the changes to the user's work. */
  revision: number;
  changedAt: number;
  /** The load of the page that wrote last. */
  writer?: string;
  origin: Origin;
  /** The name of the chart's file or folder. */
  upload?: string;
  holds: { values: number; flags: boolean; cluster: number; fixes: boolean; decisions: number };
}

export const PARTS = ["charts", "scenario", "sent", "progress", "place"] as const;
export type Part = (typeof PARTS)[number];
export type Parts = Record<Part, object>;

export function keyOf(part: Part | "summary", id: string): string {
  return `${part}/${id}`;
}

/** Apart, so that typing a note does not write the chart again. All but `place` are the user's work. */
export function partsOf({ id: _id, work, sent, review, valuesDraft, ...place }: Workspace): Parts {
  const { charts, givenCharts, ...scenario } = work;
  return {
    charts: { charts, ...(givenCharts && { givenCharts }) },
    scenario,
    sent: { sent },
    progress: { review, valuesDraft },
    place,
  };
}

export function workspaceFrom({ id, version }: Summary, parts: Parts): Workspace {
  if (version > VERSION)
    throw new InputError("A newer Stowage stored this work. Reload the page to open it.");
  const work = { ...NO_WORK, ...parts.scenario, ...parts.charts };
  return newWorkspace({
    ...parts.sent,
    ...parts.progress,
    ...parts.place,
    id,
    work: { ...work, picks: { ...NO_WORK.picks, ...work.picks } },
  });
}

export function summaryOf(workspace: Workspace, revision: number): Summary {
  const { id, chartName, seen, source, work, review } = workspace;
  return {
    version: VERSION,
    revision,
    changedAt: Date.now(),
    id,
    chartName,
    seen,
    source,
    origin: originOf(workspace),
    upload: work.charts.chart?.upload.name,
    holds: {
      values: work.valuesFiles.length + work.sets.length + Number(work.editedValues.trim() !== ""),
      flags: work.flagsLine.trim() !== "",
      cluster: work.cluster.length,
      fixes: work.repairs.length > 0,
      decisions: countDecisions(review),
    },
  };
}
