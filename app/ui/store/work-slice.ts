import type { RepairStep } from "../../worker/job.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { Slice } from "./slice.ts";
import { canRun, NO_WORK, type Picks, withSets, type Work } from "./work.ts";

export interface WorkSlice {
  work: Work;
  /** The last work that gave a report, or has no chart yet. Input that is turned down, or cancelled, goes back to it. */
  goodWork: Work;
  /** The editor's text, valid or not. */
  valuesDraft: string;
  /** Makes the verdict busy at once; the analysis follows. */
  changeWork(change: Partial<Work>): void;
  pick(picks: Partial<Picks>): void;
  /** Each is `path=value`, as `--set` takes it. */
  setValues(sets: string[]): void;
  assume(apis: string[]): void;
  repair(step: RepairStep): void;
  undoRepair(): void;
  /** Makes the previous chart the new one, and the other way round. */
  swapCharts(): void;
}

export const workSlice: Slice<WorkSlice, ReportSlice> = (set, get) => {
  function edit(change: (work: Work) => Partial<Work>): void {
    get().changeWork(change(get().work));
  }

  return {
    work: NO_WORK,
    goodWork: NO_WORK,
    valuesDraft: "",

    changeWork(change) {
      const work = { ...get().work, ...change };
      // A report on screen must follow the change, or turn it down.
      const runs = canRun(work) || (get().live && get().report !== undefined);
      const goodWork = runs ? get().goodWork : work;
      set({
        work,
        goodWork,
        busy: get().live && runs,
        alert: undefined,
        offer: undefined,
      });
    },

    pick: (picks) =>
      edit((work) => ({
        picks: { ...work.picks, ...picks },
        // One deployer's options are not another's.
        ...(picks.deployer && picks.deployer !== work.picks.deployer && { options: undefined }),
      })),

    setValues: (added) =>
      edit(({ sets, trial }) => ({ sets: withSets(withSets(sets, trial), added), trial: [] })),

    assume: (apis) => edit(({ assumed }) => ({ assumed: [...new Set([...assumed, ...apis])] })),

    repair: (step) => edit(({ repairs }) => ({ repairs: [...repairs, step] })),

    undoRepair: () => edit(({ repairs }) => ({ repairs: repairs.slice(0, -1) })),

    swapCharts: () =>
      edit(({ charts: { chart, previous } }) =>
        previous ? { charts: { chart: previous, previous: chart }, repairs: [] } : {},
      ),
  };
};
