import type { SharedReport } from "../../report/shared.ts";
import type { Report } from "../../report/types.ts";
import type { AppliedFixes } from "../../worker/job.ts";
import { type FocusSlice, VIEWS } from "./focus-slice.ts";
import { NO_FIXES, type ReportSlice } from "./report-slice.ts";
import type { ReviewSlice } from "./review-slice.ts";
import type { Slice } from "./slice.ts";
import { NO_SWEEP, type Sweep, type SweepSlice } from "./sweep-slice.ts";
import type { WorkSlice } from "./work-slice.ts";
import { canRun, newId, type Work } from "./work.ts";
import { isEmpty, newWorkspace, originOf, type Workspace, type WorkspaceHead } from "./workspace.ts";

export interface WorkspaceSlice {
  /** The open workspace. Its other parts are spread over the store: see `workspaceOf`. */
  workspace: WorkspaceHead;
  /** The user's own, while an example or a shared report is in front of it. */
  behind?: Workspace;
  /** The report from a link or a file, until a chart has given a live one in its place. */
  shared?: SharedReport;
  /** Opens it in place of the one at hand, which stays in storage. */
  enter(workspace: Workspace): void;
  /** To the workspace behind, or else the start page. */
  goBack(): void;
  /** To the start page, with any files that were waiting there. */
  closeChart(): void;
  /** Puts a whole work, with a chart, in place of the one at hand or of the shared report. */
  goLive(work: Work): void;
}

type Parts = WorkspaceSlice & WorkSlice & ReportSlice & FocusSlice & ReviewSlice & SweepSlice;

/** Work that has not given a report is left out, so a chart that hangs the tab cannot do so again on reload. */
export function workspaceOf(state: Parts): Workspace {
  const { workspace, goodWork, valuesDraft, review, shared, view, selection, part } = state;
  return {
    ...workspace,
    work: goodWork,
    valuesDraft,
    review,
    showsSent: Boolean(shared),
    view,
    selection,
    part,
  };
}

/** The files that wait on the start page behind an example. */
export function waitingBehind({ behind }: WorkspaceSlice): Workspace | undefined {
  return behind?.work.charts.chart || behind?.chartName ? undefined : behind;
}

export const workspaceSlice: Slice<WorkspaceSlice, Omit<Parts, keyof WorkspaceSlice>> = (set, get) => ({
  workspace: { id: newId() },

  enter(next) {
    const { work, valuesDraft, review, showsSent, view, selection, part, ...workspace } = next;
    const left = workspaceOf(get());
    const staysBehind = !left.sent && !left.source && !isEmpty(left);
    const shared = showsSent ? workspace.sent : undefined;
    set({
      workspace,
      behind: originOf(next) === "own" ? undefined : staysBehind ? left : get().behind,
      work,
      goodWork: work,
      valuesDraft,
      review,
      view: VIEWS.find((name) => name === view) ?? "order",
      selection,
      part,
      presenting: false,
      shared,
      report: shared?.report,
      live: !shared,
      busy: !shared && canRun(work),
      complete: true,
      job: undefined,
      settings: undefined,
      fixes: NO_FIXES,
      sweep: shared ? sweepOf(shared) : NO_SWEEP,
      alert: undefined,
      notice: undefined,
      offer: undefined,
    });
  },

  goBack() {
    const { behind, enter } = get();
    enter(behind ?? newWorkspace());
    set({ behind: undefined });
  },

  closeChart: () => get().enter(waitingBehind(get()) ?? newWorkspace()),

  goLive(work) {
    set({ live: true, work, busy: true, alert: undefined });
  },
});

/**
 * Where the report of `work` belongs. Another chart gets a workspace of its own only now, so that one which
 * is turned down leaves all as it was.
 */
export function placeFor(report: Report, fixes: AppliedFixes, work: Work, state: Parts): Partial<Parts> {
  const { workspace, goodWork, shared } = state;
  const { name: chartName, version } = report.chart;
  const about = { chartName, seen: { version, verdict: (fixes.standing ?? report.outcome).verdict } };
  const leavesExample = goodWork.example !== work.example;
  const isReplaced = (leavesExample || shared) && work.editedValues !== goodWork.editedValues;
  const valuesDraft = isReplaced ? work.editedValues : state.valuesDraft;
  if (!leavesExample && (workspace.chartName ?? chartName) === chartName)
    return { workspace: { ...workspace, ...about }, valuesDraft };
  const id = (leavesExample && waitingBehind(state)?.id) || newId();
  return { workspace: { id, ...about }, valuesDraft, review: {}, behind: undefined };
}

function sweepOf({ report: { exploration, findings } }: SharedReport): Sweep {
  if (!exploration) return NO_SWEEP;
  const done = exploration.tried.length;
  return { status: "done", done, total: done, exploration, findings: findings.filter(({ when }) => when) };
}
