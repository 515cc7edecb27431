import type { Report, ReportDocument, Review } from "./types.ts";

/** A link's fragment starts with this, after the `#`. */
export const LINK_PREFIX = "report=";

/** A report as it travels, in a link or a file. Links must open for ever: add only optional fields. */
export interface SharedReport extends Omit<ReportDocument, keyof Report> {
  report: Report;
  review: Review;
  omitted: string[];
}

export type SharedSelection = NonNullable<SharedReport["selection"]>;

/** A part of a stack, and which of its charts. */
export type OpenPart = NonNullable<SharedReport["part"]>;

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
