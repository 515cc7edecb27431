import type { Outcome, Report } from "../../report/types.ts";
import { useStore } from "../store/store.ts";

export interface BothVerdicts {
  standing: Outcome;
  titles: string[];
  fixed: Outcome;
}

/** Undefined where no fix is applied. A live report is about the fixed chart, and a shared one about the chart as it stands. */
export function useBothVerdicts({ outcome, withFixes }: Report): BothVerdicts | undefined {
  const { applied, standing } = useStore((state) => state.fixes);
  const shared = useStore((state) => state.shared);
  if (withFixes)
    return { standing: outcome, titles: withFixes.fixes.map(({ title }) => title), fixed: withFixes.outcome };
  return standing && !shared ? { standing, titles: applied, fixed: outcome } : undefined;
}
