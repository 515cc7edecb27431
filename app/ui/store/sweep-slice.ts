import type { Exploration, Finding } from "../../report/types.ts";
import type { FocusSlice } from "./focus-slice.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { Slice } from "./slice.ts";
import type { WorkSlice } from "./work-slice.ts";

export interface Sweep {
  status: "idle" | "running" | "done" | "cancelled";
  done: number;
  total: number;
  /** Grows while the sweep runs. */
  exploration?: Exploration;
  /** What the sweep found, each with its `when`. */
  findings: Finding[];
}

export const NO_SWEEP: Sweep = { status: "idle", done: 0, total: 0, findings: [] };

export interface SweepSlice {
  /** Lasts while its results are visited; any other change of the work resets it. */
  sweep: Sweep;
  /** Starts from the user's own values, whichever result is on show. */
  runSweep(): void;
  /** Tries all that the sweep has left. */
  continueSweep(): void;
  cancelSweep(): void;
  /** Shows the report under these `--set` values, in place of the last ones tried; none goes back. */
  goToScenario(when: string[], findingId?: string): void;
}

export const sweepSlice: Slice<SweepSlice, WorkSlice & ReportSlice & FocusSlice> = (set, get) => ({
  sweep: NO_SWEEP,

  runSweep() {
    set({ sweep: NO_SWEEP });
    get().continueSweep();
  },

  continueSweep() {
    if (get().work.trial.length) get().goToScenario([]);
    set(({ sweep }) => ({ sweep: { ...sweep, status: "running" } }));
  },

  cancelSweep: () => set(({ sweep }) => ({ sweep: { ...sweep, status: "cancelled" } })),

  goToScenario(when, findingId) {
    if (get().live) get().changeWork({ trial: when });
    if (findingId) set({ selection: { kind: "finding", id: findingId }, view: "order" });
  },
});
