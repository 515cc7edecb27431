import { messageOf } from "../../worker/failure.ts";
import type { RepairStep } from "../../worker/job.ts";
import { readFlagsLine } from "./scenario.ts";
import type { FocusSlice } from "./focus-slice.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { Slice } from "./slice.ts";
import { NO_WORK, type Picks, withSets, type Work } from "./work.ts";

export interface WorkSlice {
  work: Work;
  /** The last work that gave a report. Input that is turned down, or cancelled, goes back to it. */
  goodWork: Work;
  /** The editor's text, valid or not. */
  valuesDraft: string;
  /** Makes the verdict busy at once; the analysis follows. */
  changeWork(change: Partial<Work>): void;
  pick(picks: Partial<Picks>): void;
  enterFlags(line: string): void;
  /** Each is `path=value`, as `--set` takes it. */
  setValues(sets: string[]): void;
  assume(apis: string[]): void;
  repair(step: RepairStep): void;
  undoRepair(): void;
  /** Makes the previous chart the new one, and the other way round. */
  swapCharts(): void;
  clearPrevious(): void;
  /** Back to the empty page. */
  closeChart(): void;
}

export const workSlice: Slice<WorkSlice, ReportSlice & FocusSlice> = (set, get) => {
  function edit(change: (work: Work) => Partial<Work>): void {
    get().changeWork(change(get().work));
  }

  return {
    work: NO_WORK,
    goodWork: NO_WORK,
    valuesDraft: "",

    changeWork(change) {
      const work = { ...get().work, ...change };
      set({ work, busy: get().live && work.charts.chart !== undefined, alert: undefined });
    },

    pick: (picks) => edit((work) => ({ picks: { ...work.picks, ...picks } })),

    enterFlags(flagsLine) {
      try {
        // The line moves the pickers now; from then on the pickers have the last word.
        const { operation, helm, kubeVersion } = readFlagsLine({ ...get().work, flagsLine }).scenario;
        get().changeWork({ flagsLine, picks: { operation, helm, kubeVersion } });
      } catch (error) {
        set({ alert: messageOf(error) });
      }
    },

    setValues: (added) =>
      edit(({ sets, trial }) => ({ sets: withSets(withSets(sets, trial), added), trial: [] })),

    assume: (apis) => edit(({ assumed }) => ({ assumed: [...new Set([...assumed, ...apis])] })),

    repair: (step) => edit(({ repairs }) => ({ repairs: [...repairs, step] })),

    undoRepair: () => edit(({ repairs }) => ({ repairs: repairs.slice(0, -1) })),

    swapCharts: () =>
      edit(({ charts: { chart, previous } }) =>
        previous ? { charts: { chart: previous, previous: chart }, repairs: [] } : {},
      ),

    closeChart() {
      set({ work: NO_WORK, goodWork: NO_WORK, valuesDraft: "", busy: false });
      set({ report: undefined, job: undefined, selection: undefined, view: "order", alert: undefined });
    },

    clearPrevious: () =>
      edit(({ charts, picks }) => ({
        charts: { ...charts, previous: undefined },
        picks: { ...picks, operation: "install" },
      })),
  };
};
