import type { SharedReport } from "../../report/shared.ts";
import { type FocusSlice, VIEWS } from "./focus-slice.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { ReviewSlice } from "./review-slice.ts";
import type { Slice } from "./slice.ts";
import type { WorkSlice } from "./work-slice.ts";
import { NO_SWEEP, type Sweep, type SweepSlice } from "./sweep-slice.ts";
import type { Work } from "./work.ts";

export interface SharedSlice {
  /** The report from a link or a file, until a chart has given a live one in its place. */
  shared?: SharedReport;
  /** Shows it on its own view and selection. The user's work waits behind it. */
  openShared(shared: SharedReport): void;
  closeShared(): void;
  goLive(work: Work): void;
}

export const sharedSlice: Slice<
  SharedSlice,
  WorkSlice & ReportSlice & FocusSlice & ReviewSlice & SweepSlice
> = (set, get) => ({
  openShared(shared) {
    const { report, review, view, selection } = shared;
    get().turnReviewTo(undefined, review);
    set({
      shared,
      report,
      view: VIEWS.find((name) => name === view) ?? "order",
      selection,
      sweep: sweepOf(shared),
      live: false,
      busy: false,
      complete: true,
      job: undefined,
      scenario: undefined,
    });
  },

  closeShared() {
    set({ shared: undefined, report: undefined, selection: undefined, sweep: NO_SWEEP, live: true });
    get().changeWork({});
  },

  goLive(work) {
    set({ live: true, valuesDraft: work.editedValues });
    get().changeWork({ example: undefined, ...work });
  },
});

function sweepOf({ report: { exploration, findings } }: SharedReport): Sweep {
  if (!exploration) return NO_SWEEP;
  const done = exploration.tried.length;
  return { status: "done", done, total: done, exploration, findings: findings.filter(({ when }) => when) };
}
