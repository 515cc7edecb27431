import { create } from "zustand";
import { focusSlice } from "./focus-slice.ts";
import { intakeSlice } from "./intake-slice.ts";
import { reportSlice } from "./report-slice.ts";
import { reviewSlice } from "./review-slice.ts";
import type { State } from "./state.ts";
import { sweepSlice } from "./sweep-slice.ts";
import { workSlice } from "./work-slice.ts";
import { workspaceSlice } from "./workspace-slice.ts";

/** The page's one store. `effects/` watches it, to run the analysis and to keep the work. */
export const useStore = create<State>()((set, get) => ({
  ...workSlice(set, get),
  ...intakeSlice(set, get),
  ...workspaceSlice(set, get),
  ...reportSlice(set, get),
  ...focusSlice(set, get),
  ...reviewSlice(set, get),
  ...sweepSlice(set, get),
}));
