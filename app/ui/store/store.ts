import { create } from "zustand";
import { focusSlice } from "./focus-slice.ts";
import { reportSlice } from "./report-slice.ts";
import { reviewSlice } from "./review-slice.ts";
import type { State } from "./state.ts";
import { sweepSlice } from "./sweep-slice.ts";
import { workSlice } from "./work-slice.ts";

/** The page's one store. Actions only change state; `effects/` watches it, and runs the worker and storage. */
export const useStore = create<State>()((...store) => ({
  ...workSlice(...store),
  ...reportSlice(...store),
  ...focusSlice(...store),
  ...reviewSlice(...store),
  ...sweepSlice(...store),
}));
