import type { SharedSelection } from "../../report/shared.ts";
import type { Slice } from "./slice.ts";

export const VIEWS = ["order", "crds", "charts", "switches", "values", "compare", "cluster"] as const;
export type View = (typeof VIEWS)[number];

export type Selection = SharedSelection;

export interface FocusSlice {
  view: View;
  selection?: Selection;
  presenting: boolean;
  showView(view: View): void;
  select(selection: Selection | undefined): void;
  present(presenting: boolean): void;
}

export const focusSlice: Slice<FocusSlice> = (set) => ({
  view: "order",
  presenting: false,
  showView: (view) => set({ view }),
  select: (selection) => set({ selection }),
  present: (presenting) => set({ presenting }),
});
