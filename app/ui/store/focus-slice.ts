import type { Slice } from "./state.ts";

export const VIEWS = ["order", "crds", "charts", "switches", "values", "compare", "cluster"] as const;
export type View = (typeof VIEWS)[number];

export interface Selection {
  kind: "finding" | "object" | "crd";
  /** `Finding.id`, `ReportObject.id` or `LedgerEntry.name`. */
  id: string;
}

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
