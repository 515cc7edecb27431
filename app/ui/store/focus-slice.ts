import type { OpenPart, SharedSelection } from "../../report/shared.ts";
import type { Slice } from "./slice.ts";

export const VIEWS = ["order", "crds", "charts", "switches", "values", "compare", "cluster"] as const;
export type View = (typeof VIEWS)[number];

export type Selection = SharedSelection;

export interface FocusSlice {
  view: View;
  selection?: Selection;
  /** In a stack: the part whose own picture is on show. */
  part?: OpenPart;
  presenting: boolean;
  /** Without a name, goes back to the whole stack. */
  openPart(name?: string, chart?: number): void;
  showView(view: View): void;
  select(selection: Selection | undefined): void;
  present(presenting: boolean): void;
}

export const focusSlice: Slice<FocusSlice> = (set) => ({
  view: "order",
  presenting: false,
  openPart: (name, chart = 0) =>
    set(({ selection }) => ({
      part: name === undefined ? undefined : { name, chart },
      view: "order",
      selection: selection?.kind === "finding" ? selection : undefined,
    })),
  showView: (view) => set({ view }),
  select: (selection) => set({ selection }),
  present: (presenting) => set({ presenting }),
});
