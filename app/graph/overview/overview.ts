// A report as a graph of groups, with as much detail as one screen can hold.
import { groupBy } from "../../collections/group-by.ts";
import type { Report, ReportObject } from "../../report/types.ts";
import { layOut } from "../layout/layout.ts";
import { isBar } from "../layout/stacks.ts";
import type { Card, Column, Graph, GroupCard } from "../types.ts";
import { edgesBetween, withoutShortcuts } from "./edges.ts";
import { Facts } from "./facts.ts";
import { type Detail, groupsOf } from "./groups.ts";
import { groupCard } from "./group-card.ts";
import { lanesOf } from "./lanes.ts";
import { type Link, linksOf } from "./links.ts";
import { OUTSIDE_COLUMN, OUTSIDE_LANE, outsideCards } from "./outside.ts";
import { type Stage, stagesOf } from "./steps.ts";

export interface Overview extends Graph {
  links: Link[];
  /** Index into the levels of detail, finest first. */
  level: number;
}

export interface OverviewOptions {
  /** Leaves out the objects that it refuses, and the charts that are then empty. */
  shows?: (object: ReportObject) => boolean;
  /** No finer than this, so that a changed value does not regroup what it leaves alone. */
  level?: number;
}

interface Level extends Detail {
  /** Which subcharts have a lane of their own. */
  lanes: "all" | "linked" | "supplying" | "troubled" | "none";
}

const LEVELS: Level[] = [
  { lanes: "all", workloads: true, operators: true, apis: "group", findings: true },
  { lanes: "all", workloads: false, operators: true, apis: "group", findings: true },
  { lanes: "linked", workloads: false, operators: true, apis: "group", findings: true },
  { lanes: "linked", workloads: false, operators: false, apis: "domain", findings: true },
  { lanes: "supplying", workloads: false, operators: false, apis: "domain", findings: true },
  { lanes: "supplying", workloads: false, operators: false, apis: "all", findings: false },
  { lanes: "troubled", workloads: false, operators: false, apis: "all", findings: false },
  { lanes: "none", workloads: false, operators: false, apis: "all", findings: false },
];
const MOST_CARDS = 25;
const MOST_EDGES = 24;
/** What a laptop's screen holds at a size that still reads. */
const MOST_HEIGHT = 690;

export function overviewOf(report: Report, { shows, level = 0 }: OverviewOptions = {}): Overview {
  const facts = new Facts(report);
  const links = linksOf(facts);
  const stages = stagesOf(report).map((stage) =>
    shows ? { ...stage, objects: stage.objects.filter(shows) } : stage,
  );
  const fits = (graph: Graph): boolean =>
    graph.cards.filter(({ sort }) => sort !== "gate").length <= MOST_CARDS &&
    graph.edges.length <= MOST_EDGES &&
    layOut(graph).height <= MOST_HEIGHT;
  let graph: Graph = { columns: [], lanes: [], cards: [], edges: [] };
  for (const [index, detail] of LEVELS.entries()) {
    if (index < level) continue;
    graph = graphAt(detail, facts, stages, links);
    if (shows) graph.lanes = graph.lanes.filter(({ id }) => graph.cards.some(({ lane }) => lane === id));
    if (fits(graph)) return { ...graph, links, level: index };
  }
  return { ...graph, links, level: LEVELS.length - 1 };
}

function keptCharts({ lanes }: Level, facts: Facts, links: Link[]): (chart: string) => boolean {
  if (lanes === "all" || lanes === "none") return () => lanes === "all";
  const linked = new Set(lanes === "linked" ? links.flatMap(({ from, to }) => [from, to]) : []);
  const supplies = ({ role, operates }: ReportObject): boolean =>
    lanes !== "troubled" && (role === "crd" || !!operates);
  const parts = facts.report.objects.filter(
    (object) => facts.troubleOf(object) ?? (supplies(object) || linked.has(object.id)),
  );
  const kept = new Set(parts.map(({ chart }) => chart));
  return (chart) => kept.has(chart);
}

/** CRDs go before the workloads, and custom resources after them. What an upgrade prunes needs no such order. */
function tiersOf(
  { sort, trouble }: Card,
  column: Column,
  pruned: boolean,
): Pick<GroupCard, "tier" | "looseFrom"> {
  if (!trouble && sort === "other") return { tier: 1, looseFrom: 0 };
  if (!trouble && sort === "workload") return { tier: 1, looseFrom: 1 };
  if (pruned || (sort !== "crd" && sort !== "custom")) return { tier: 1 };
  return { tier: sort === "crd" && column.role !== "delete" ? 0 : 2 };
}

function graphAt(level: Level, facts: Facts, stages: Stage[], links: Link[]): Graph {
  const { report } = facts;
  const { root, lanes, laneOf } = lanesOf(report, keptCharts(level, facts, links));
  const drawn = stages.filter(
    ({ column, objects }) => objects.length > 0 || isBar(column) || column.status === "failed",
  );
  const columns = drawn.map(({ column }) => column);
  const writes = stages.some(
    ({ column, objects }) =>
      column.role === "write" && objects.some(({ effect, hook }) => !hook && effect !== "skip"),
  );

  const cards = drawn.flatMap(({ column, objects }): GroupCard[] => {
    if (isBar(column)) return [{ ...gateCard(column, report), column: column.id, lane: root, tier: 0 }];
    return [...groupBy(objects, ({ chart }) => laneOf(chart))].flatMap(([lane, own]) => {
      // A subchart is one part of the story, so its workloads go with the rest of it.
      const groups = groupsOf(own, facts, { ...level, workloads: level.workloads && lane === root });
      return groups.map((group) => {
        const card = groupCard(`${column.id} | ${lane} | ${group.key}`, group, facts, groups.length === 1);
        return {
          ...card,
          ...tiersOf(card, column, column.role === "delete" && writes),
          column: column.id,
          lane,
        };
      });
    });
  });
  const shown = new Set(cards.flatMap(({ items }) => items));
  if (shown.size === 0) {
    columns.push({ id: "/empty", label: "", note: "", role: "given", status: "done" });
    cards.push({ ...emptyCard(report), column: "/empty", lane: root, tier: 0 });
  }

  const outside = outsideCards(facts, shown);
  if (outside.length > 0) {
    // Under the CRDs that the chart does bring, where those come first; else in a column of their own.
    if (columns[0]?.id !== OUTSIDE_COLUMN.id) columns.unshift(OUTSIDE_COLUMN);
    lanes.push(OUTSIDE_LANE);
    cards.push(
      ...outside.map((card) => ({ ...card, column: OUTSIDE_COLUMN.id, lane: OUTSIDE_LANE.id, tier: 0 })),
    );
  }
  return { columns, lanes, cards, edges: withoutShortcuts(edgesBetween(cards, links)) };
}

function gateCard({ id, label, note, status }: Column, { findings }: Report): Card {
  const failed = status === "failed";
  return {
    id: `gate ${id}`,
    sort: "gate",
    title: label,
    lines: [note],
    status: failed ? "refused" : status,
    marks: [],
    items: [],
    findings: failed
      ? findings.filter(({ severity, when }) => severity === "error" && !when).slice(0, 1)
      : [],
  };
}

function emptyCard({ objects, outcome, deployerName = "Helm" }: Report): Card {
  const why =
    objects.length > 0
      ? "None matches"
      : outcome.succeeds
        ? "Nothing to send"
        : `${deployerName} stops before any`;
  return {
    id: "empty",
    sort: "other",
    title: "No objects",
    lines: [why],
    status: "unreached",
    marks: [],
    items: [],
    findings: [],
  };
}
