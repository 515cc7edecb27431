// The needs between subcharts: the overview's links, one level up.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Report, ReportObject } from "../../report/types.ts";
import type { Column, Graph, GroupCard } from "../types.ts";
import { edgesBetween, withoutShortcuts } from "./edges.ts";
import { Facts } from "./facts.ts";
import { linksOf } from "./links.ts";
import { standingOf } from "./marks.ts";
import { sortOf } from "./members.ts";
import { chartName } from "./names.ts";
import { outsideCards } from "./outside.ts";

const LANE = "/charts";
const column = (label: string, note: string): Column => ({
  id: label,
  label,
  note,
  role: "given",
  status: "done",
});
const [SUPPLIES, BETWEEN, USES] = [
  column("Supplies", "needs no other chart"),
  column("Between", "needs, and is needed"),
  column("Uses", "no other chart needs it"),
];
const NOUNS = [
  ["crd", "CRD"],
  ["operator", "operator"],
  ["webhook", "webhook"],
  ["custom", "custom resource"],
  ["workload", "workload"],
  ["hook", "hook"],
  ["other", "other object"],
] as const;

/** Such as "10 CRDs, 1 operator, 9 other objects". */
export function contributionOf(objects: ReportObject[], facts: Facts): string {
  const bySort = groupBy(objects, (object) => sortOf(object, facts));
  return NOUNS.flatMap(([sort, noun]) => {
    const count = bySort.get(sort)?.length;
    return count ? counted(count, noun) : [];
  }).join(", ");
}

/** A card for each chart that needs another or is needed, with the `ChartUse.id` as its own. */
export function chartNeedsOf(report: Report): Graph {
  const facts = new Facts(report);
  const charts = [...groupBy(report.objects, ({ chart }) => chart)].map(([id, objects]) => ({
    ...standingOf(objects, facts),
    id,
    sort: objects.some(({ role }) => role === "crd") ? ("crd" as const) : ("chart" as const),
    title: chartName(id),
    lines: [contributionOf(objects, facts)],
    status: "done" as const,
  }));
  const all = [...charts, ...outsideCards(facts, new Set(facts.objects.keys()))];
  // Each chart is its own lane here, as needs within a lane may go unsaid.
  const edges = withoutShortcuts(
    edgesBetween(
      all.map((card) => ({ ...card, lane: card.id })),
      linksOf(facts),
    ),
  );
  const [supplying, needing] = [new Set(edges.map(({ from }) => from)), new Set(edges.map(({ to }) => to))];
  const cards = all.flatMap((card): GroupCard[] => {
    const place = supplying.has(card.id)
      ? needing.has(card.id)
        ? BETWEEN
        : SUPPLIES
      : needing.has(card.id) && USES;
    return place ? [{ ...card, findings: [], column: place.id, lane: LANE, tier: 0 }] : [];
  });
  const columns = [SUPPLIES, BETWEEN, USES].filter(({ id }) => cards.some((card) => card.column === id));
  return { columns, lanes: [{ id: LANE, title: "", note: "", depth: 0 }], cards, edges };
}
