import type { Fixer } from "../fixer.ts";

/** An edited chart is packed anew, even if no file has changed. */
export const repack: Fixer = {
  id: "repack",
  *propose({ key }, { trace }) {
    if (key === "values" || trace.source.packingFaults.length === 0) return;
    yield {
      title: "Repack the chart",
      cost: "The archive's digest changes, so it must be signed again if it was signed.",
      edit: () => {},
    };
  },
};
