import { contributionOf } from "../../graph/overview/chart-needs.ts";
import { Facts } from "../../graph/overview/facts.ts";
import type { Graph } from "../../graph/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { Finding, Report } from "../../report/types.ts";

export interface ChartFacts {
  contribution: string;
  findings: Finding[];
  /** The names of the charts and outside kinds that it needs, and of the charts that need it. */
  needs: string[];
  neededBy: string[];
}

/** By `ChartUse.id`, for each chart that has objects. */
export function chartFacts(report: Report, { cards, edges }: Graph): Map<string, ChartFacts> {
  const facts = new Facts(report);
  const titles = new Map(cards.map(({ id, title }) => [id, title]));
  return new Map(
    [...groupBy(report.objects, ({ chart }) => chart)].map(([chart, objects]) => [
      chart,
      {
        contribution: contributionOf(objects, facts),
        findings: facts.findingsOn(objects),
        needs: edges.flatMap(({ from, to }) => (to === chart && titles.get(from)) || []),
        neededBy: edges.flatMap(({ from, to }) => (from === chart && titles.get(to)) || []),
      },
    ]),
  );
}
