import { messageOf } from "../../worker/failure.ts";
import { readChart } from "../intake/read-chart.ts";
import type { Slice } from "./state.ts";
import { NO_WORK, withSets, type Work } from "./work.ts";

export interface WorkSlice {
  work: Work;
  /** Makes the verdict busy at once; the analysis follows. */
  changeWork(change: Partial<Work>): void;
  /** Each is `path=value`, as `--set` takes it. */
  setValues(sets: string[]): void;
  /** Shows the upgrade from this chart: one archive, or the files of a folder. */
  loadPrevious(files: File[]): Promise<void>;
  /** Makes the previous chart the new one, and the other way round. */
  swapCharts(): void;
  clearPrevious(): void;
}

export const workSlice: Slice<WorkSlice> = (set, get) => ({
  work: NO_WORK,

  changeWork(change) {
    const work = { ...get().work, ...change };
    set({ work, busy: work.charts.chart !== undefined, alert: undefined });
  },

  setValues(added) {
    const { sets, trial } = get().work;
    get().changeWork({ sets: withSets(withSets(sets, trial), added), trial: [] });
  },

  async loadPrevious(files) {
    try {
      const previous = await readChart(files);
      const { charts, picks } = get().work;
      get().changeWork({ charts: { ...charts, previous }, picks: { ...picks, operation: "upgrade" } });
    } catch (error) {
      set({ alert: messageOf(error) });
    }
  },

  swapCharts() {
    const { chart, previous } = get().work.charts;
    if (previous) get().changeWork({ charts: { chart: previous, previous: chart }, repairs: [] });
  },

  clearPrevious() {
    const { charts, picks } = get().work;
    get().changeWork({
      charts: { ...charts, previous: undefined },
      picks: { ...picks, operation: "install" },
    });
  },
});
