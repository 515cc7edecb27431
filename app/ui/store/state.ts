import type { FocusSlice } from "./focus-slice.ts";
import type { IntakeSlice } from "./intake-slice.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { ReviewSlice } from "./review-slice.ts";
import type { SweepSlice } from "./sweep-slice.ts";
import type { WorkSlice } from "./work-slice.ts";
import type { WorkspaceSlice } from "./workspace-slice.ts";

export type State = WorkSlice &
  IntakeSlice &
  WorkspaceSlice &
  ReportSlice &
  FocusSlice &
  ReviewSlice &
  SweepSlice;
