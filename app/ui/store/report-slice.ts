import type { Scenario } from "../../plan/scenario.ts";
import type { Report } from "../../report/types.ts";
import type { Slice } from "./state.ts";

export interface ReportSlice {
  report?: Report;
  /** What a live report was made from, with the user's values and cluster files. */
  scenario?: Scenario;
  /** False for a report from a link or a saved file: there is no chart, so nothing can be changed. */
  live: boolean;
  /** The report is out of date. */
  busy: boolean;
  /** The report has the other Helms' verdicts, the fixes and the comparison, which follow the verdict. */
  complete: boolean;
  /** Why the last input was turned down. */
  alert?: string;
}

export const reportSlice: Slice<ReportSlice> = () => ({ live: true, busy: false, complete: false });
