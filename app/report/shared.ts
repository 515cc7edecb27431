import type { TextFile } from "../input/text.ts";
import type { Report, Review } from "./types.ts";

/** A link's fragment starts with this, after the `#`. */
export const LINK_PREFIX = "report=";

/** A report as it travels, in a link or a file. Links must open for ever: add only optional fields. */
export interface SharedReport {
  report: Report;
  review: Review;
  /** The tab to open on. A page that does not know the name opens on its first. */
  view?: string;
  selection?: SharedSelection;
  /** The sender's values, each merged into one YAML text, if they chose to include them. */
  values?: { current: string; previous: string };
  /** The chart itself, if it is small and the sender chose to include it. */
  chartFiles?: { form: "archive" | "folder"; files: TextFile[] };
  /** How many texts were replaced by `[hidden-N]`. Missing if the report was never redacted. */
  hidden?: number;
  /** What was left out to make a link fit, such as "source excerpts". */
  omitted: string[];
}

export interface SharedSelection {
  kind: "finding" | "object" | "crd";
  /** `Finding.id`, `ReportObject.id` or `LedgerEntry.name`. */
  id: string;
}

/** What the sender chose to add. */
export interface ShareChoices {
  values: boolean;
  chart: boolean;
}

/** A redacted report, and what the sender should know before it leaves. */
export interface Redaction {
  shared: SharedReport;
  /** The paths of the values that may still show: too short or common to hide, or in the chart too. */
  valuesShown: string[];
  /** `Kind/name` of the objects in the cluster files that the report still names. */
  clusterShown: string[];
  /** Why the chart cannot be included; missing if it can. */
  chartObstacle?: string;
}
