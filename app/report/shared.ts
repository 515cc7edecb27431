import type { TextFile } from "../text/encoding.ts";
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
  /** In a stack: the part whose own picture is on show. */
  part?: OpenPart;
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

/** A part of a stack, and which of its charts. */
export interface OpenPart {
  name: string;
  chart: number;
}

/** What the sender chose to add. */
export interface ShareChoices {
  values: boolean;
  /** `OfferedValue.id` of the values that go along too. */
  ticked: string[];
  chart: boolean;
}

/** A value that may be a secret. It is shown to the sender only. */
export interface OfferedValue {
  /** Its path, as `--set` takes it. */
  id: string;
  text: string;
}

/** A redacted report, and what the sender should know before it leaves. */
export interface Redaction {
  shared: SharedReport;
  /** With the values included: those that stay hidden unless they are ticked. */
  offered: OfferedValue[];
  /** Why the chart cannot be included; missing if it can. */
  chartObstacle?: string;
}
