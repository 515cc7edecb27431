import { isDecided } from "../../report/decisions.ts";
import { LINK_PREFIX, type OpenPart, type SharedReport, type SharedSelection } from "../../report/shared.ts";
import type { Review, Verdict } from "../../report/types.ts";
import { newId, NO_WORK, type Work } from "./work.ts";

/** What tells one workspace from another. */
export interface WorkspaceHead {
  id: string;
  /** Once a report has told it. */
  chartName?: string;
  /** As in the last report; the verdict is the one without fixes. */
  seen?: { version: string; verdict: Verdict };
  /** Of a shared report: its link, or the digest of its file. */
  source?: string;
  sent?: SharedReport;
}

/** The work on one chart or one shared report: all that a reload must bring back. */
export interface Workspace extends WorkspaceHead {
  work: Work;
  valuesDraft: string;
  review: Review;
  /** `sent` is on show, and not the report of `work`. */
  showsSent: boolean;
  view?: string;
  selection?: SharedSelection;
  part?: OpenPart;
}

export type Origin = "own" | "example" | "link" | "report";

export function newWorkspace(given?: Partial<Workspace>): Workspace {
  return { id: newId(), work: NO_WORK, valuesDraft: "", review: {}, showsSent: false, ...given };
}

export function originOf({ source, sent, work }: Pick<Workspace, "source" | "sent" | "work">): Origin {
  if (source?.startsWith(LINK_PREFIX)) return "link";
  if (sent) return "report";
  return work.example === undefined ? "own" : "example";
}

export function countDecisions(review: Review): number {
  return Object.values(review).filter(isDecided).length;
}

/** Whether the user has typed, clicked or dropped anything beside the chart. */
export function hasScenario({
  flagsLine,
  editedValues,
  valuesFiles,
  sets,
  cluster,
  assumed,
  declaration,
}: Work): boolean {
  return (
    !!declaration ||
    [flagsLine, editedValues, valuesFiles, sets, cluster, assumed].some(({ length }) => length > 0)
  );
}

export function isEmpty({ work, sent, review }: Workspace): boolean {
  return !work.charts.chart && !sent && !hasScenario(work) && !countDecisions(review);
}
