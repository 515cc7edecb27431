import { useMemo, useState } from "react";
import { markChanges } from "../../graph/changes.ts";
import { type Overview, overviewOf } from "../../graph/overview/overview.ts";
import type { Report } from "../../report/types.ts";
import { useStore } from "../store/store.ts";

interface Marked {
  overview: Overview;
  /** Given while the picture shows what the last change did. */
  clearMarks?(): void;
}

/** The report's overview, marked with how it differs from that of the scenario before. */
export function useOverview(report: Report): Marked {
  // A job's report comes in two stages, and only a new job is a change.
  const job = useStore((state) => state.job);
  const [seen, setSeen] = useState<{ job: unknown; report: Report; plain: Overview; before?: Overview }>(
    () => ({
      job,
      report,
      plain: overviewOf(report),
    }),
  );
  if (seen.report !== report) {
    const { release } = report.scenario;
    // Another release name renames every object.
    const before =
      seen.report.scenario.release !== release ? undefined : seen.job === job ? seen.before : seen.plain;
    setSeen({ job, report, before, plain: overviewOf(report, { level: before?.level }) });
  }
  const { plain, before } = seen;
  const overview = useMemo(() => (before ? markChanges(plain, before) : plain), [plain, before]);
  const isMarked = overview.cards.some((card, index) => card !== plain.cards[index]);
  return {
    overview,
    clearMarks: isMarked ? () => setSeen({ job, report, plain: overviewOf(report) }) : undefined,
  };
}
