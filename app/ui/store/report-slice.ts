import type { Settings } from "../../flags/settings.ts";
import type { Report } from "../../report/types.ts";
import type { AppliedFixes, Job } from "../../worker/job.ts";
import type { Slice } from "./slice.ts";

/** The page has made a choice that the user may want otherwise. */
export interface Offer {
  text: string;
  label: string;
  accept(): void;
}

export const NO_FIXES: AppliedFixes = { applied: [], lapsed: [] };

export interface ReportSlice {
  report?: Report;
  /** What a live report was made from: the key to every further question about it. */
  job?: Job;
  /** The job's settings, with the user's values and cluster files. */
  settings?: Settings;
  /** False for a report from a link or a saved file: there is no chart, so nothing can be changed. */
  live: boolean;
  /** The report is out of date. */
  busy: boolean;
  /** The report has the other Helms' verdicts, the fixes and the comparison, which follow the verdict. */
  complete: boolean;
  fixes: AppliedFixes;
  /** Why the last input was turned down. */
  alert?: string;
  /** Worth knowing, and no fault. */
  notice?: string;
  offer?: Offer;
  /** Stored work, or a link, has not been read yet. */
  starting: boolean;
}

export const reportSlice: Slice<ReportSlice> = () => ({
  live: true,
  busy: false,
  complete: false,
  fixes: NO_FIXES,
  starting: true,
});
