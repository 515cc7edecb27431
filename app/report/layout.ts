// The swimlane's geometry: a column for each of Helm's steps, a lane for each chart.
import type { ChartUse } from "../helm/types.ts";
import { groupBy } from "../input/group-by.ts";
import { CardWriter } from "./layout-cards.ts";
import { GUTTER, type Stack, placeColumns } from "./layout-columns.ts";
import { type Link, ROW_GAP, routeEdges } from "./layout-edges.ts";
import { type Folding, type Row, foldCell, hasNothingToFoldFor } from "./layout-folds.ts";
import type { Card, Column, Lane, Layout, LayoutNode, LayoutOptions } from "./layout-types.ts";
import type { Need, Report, ReportObject } from "./types.ts";

export const LANE_STRIP = 26;
export const CARD_WIDTH = 172;
const CARD_HEIGHT = 40;
const ROW = CARD_HEIGHT + ROW_GAP;
const INDENT = 8;
const GATE_MARK = 26;

/** A lane before it is placed, with its rows in each stack. */
interface Band {
  lane: Omit<Lane, "y" | "height">;
  cells: Map<Stack, Row[]>;
}

export function layoutReport(
  report: Report,
  opened: ReadonlySet<string> = new Set(),
  { cardWidth = CARD_WIDTH, shows, spellOut = hasNothingToFoldFor(report.objects) }: LayoutOptions = {},
): Layout {
  const shown = new Set(shows ? report.objects.filter(shows) : report.objects);
  const { columns, stacks, width } = placeColumns(report, shown, cardWidth);
  const folding: Folding = { writer: new CardWriter(report), opened, spellOut, foldsOf: new Map() };
  const charts = chartBands(report, stacks, folding).filter(
    (band, index) => !shows || !index || band.cells.size > 0,
  );
  const outside = outsideBand(report, stacks, folding.writer);
  const { lanes, nodes, height } = placeBands(
    outside.cells.size > 0 ? [...charts, outside] : charts,
    cardWidth,
  );

  const nodeOf = new Map<string, LayoutNode>();
  for (const node of nodes) {
    if (node.type !== "outside" && !node.open) for (const object of node.objects) nodeOf.set(object.id, node);
  }
  for (const column of columns) if (column.gate) nodes.push(gateMark(report, column, lanes, nodeOf));
  if (nodeOf.size === 0) nodes.push(emptyCard(report, width, cardWidth, lanes));
  nodes.sort((a, b) => a.x + a.width - (b.x + b.width) || a.y - b.y);

  return {
    width: nodeOf.size === 0 ? width + cardWidth + GUTTER : width,
    height,
    columns,
    lanes,
    nodes,
    edges: routeEdges(linksOf(report.needs, nodes, nodeOf), nodes, cardWidth),
    nodeOf,
    foldsOf: folding.foldsOf,
  };
}

function chartLane(chart: ChartUse): Band["lane"] {
  const off =
    chart.enabledBy?.holds === "boolean" && !chart.enabledBy.on ? `off: ${chart.enabledBy.path}` : "off";
  return {
    id: chart.id,
    chart,
    title: chart.alias ?? chart.name,
    note: chart.enabled ? chart.version : off,
    depth: chart.id.split("/").length - 1,
    enabled: chart.enabled,
  };
}

function chartBands(report: Report, stacks: Stack[], folding: Folding): Band[] {
  const { name, version } = report.chart;
  const [root = { id: name, title: name, note: version, depth: 0, enabled: true }, ...subcharts] =
    report.charts
      // A library chart has no objects in any scenario.
      .filter((chart) => !chart.library || !chart.parent)
      .map(chartLane);
  const bands = new Map(
    [root, ...subcharts].map((lane): [string, Band] => [lane.id, { lane, cells: new Map() }]),
  );
  for (const stack of stacks) {
    const byChart = groupBy(stack.objects, (object) => (bands.has(object.chart) ? object.chart : root.id));
    for (const [chart, objects] of byChart) {
      bands.get(chart)?.cells.set(stack, foldCell(`${chart}:${stack.key}`, objects, folding));
    }
  }
  return [...bands.values()];
}

const outsideKey = (need: Need): string => `outside:${need.state}:${need.api}`;

/** Each kind that the chart needs and does not supply, under the first object that needs it. */
function outsideBand(report: Report, stacks: Stack[], writer: CardWriter): Band {
  const needs = groupBy(
    report.needs.filter((need) => need.to === undefined),
    (need) => need.from,
  );
  const kinds = new Map<string, { need: Need; stack: Stack; users: ReportObject[] }>();
  for (const stack of stacks) {
    for (const object of stack.objects) {
      for (const need of needs.get(object.id) ?? []) {
        const kind = kinds.get(outsideKey(need)) ?? { need, stack, users: [] };
        kinds.set(outsideKey(need), kind);
        kind.users.push(object);
      }
    }
  }
  const cells = new Map<Stack, Row[]>();
  for (const [stack, group] of groupBy(kinds, ([, kind]) => kind.stack)) {
    cells.set(
      stack,
      group.map(([id, { need, users }]) => ({ card: writer.outside(id, need, users), depth: 0 })),
    );
  }
  const note = "kinds that the cluster must already serve";
  return { lane: { id: "/outside", title: "Outside the chart", note, depth: 0, enabled: true }, cells };
}

function placeBands(
  bands: Band[],
  cardWidth: number,
): { lanes: Lane[]; nodes: LayoutNode[]; height: number } {
  const nodes: LayoutNode[] = [];
  let y = 0;
  const lanes = bands.map(({ lane, cells }, index): Lane => {
    const top = y;
    // The first lane always has a row, for the marks on the gates.
    let rowCount = index === 0 ? 1 : 0;
    for (const [stack, rows] of cells) {
      rowCount = Math.max(rowCount, rows.length);
      rows.forEach(({ card, depth }, row) => {
        const box = { x: stack.x + depth * INDENT, y: rowTop(top, row), width: cardWidth - depth * INDENT };
        nodes.push({ ...card, ...box, height: CARD_HEIGHT, step: stack.step, lane: lane.id });
      });
    }
    y = rowCount > 0 ? rowTop(top, rowCount) : top + LANE_STRIP;
    return { ...lane, y: top, height: y - top };
  });
  return { lanes, nodes, height: y };
}

function rowTop(laneTop: number, row: number): number {
  return laneTop + LANE_STRIP + ROW_GAP + row * ROW;
}

const BLANK = { role: "other", objects: [], findings: [] } satisfies Partial<Card>;

/** On a gate that stops Helm, the mark stands level with the object at fault. */
function gateMark(report: Report, column: Column, lanes: Lane[], nodeOf: Layout["nodeOf"]): LayoutNode {
  const failed = column.status === "failed";
  const cause = failed
    ? report.findings.find(({ severity, when }) => severity === "error" && !when)
    : undefined;
  const suspects = cause?.objectIds.flatMap((id) => nodeOf.get(id) ?? []) ?? [];
  const culprit = suspects.find((node) => node.status === "refused") ?? suspects[0];
  return {
    ...BLANK,
    id: `gate:${column.step}`,
    type: "gate",
    title: column.title,
    caption: { done: "passes", failed: "Helm stops here", unreached: "never reached" }[column.status],
    status: column.status === "failed" ? "refused" : column.status,
    findings: cause ? [cause] : [],
    severity: cause?.severity,
    step: column.step,
    lane: culprit?.lane ?? lanes[0]?.id ?? "",
    x: column.x + (column.width - GATE_MARK) / 2,
    y: (culprit?.y ?? rowTop(0, 0)) + (CARD_HEIGHT - GATE_MARK) / 2,
    width: GATE_MARK,
    height: GATE_MARK,
  };
}

function emptyCard(report: Report, left: number, width: number, lanes: Lane[]): LayoutNode {
  const caption = report.outcome.succeeds ? "Nothing to send" : "Helm stops before any";
  return {
    ...BLANK,
    id: "empty",
    type: "empty",
    title: "No objects",
    caption: report.objects.length > 0 ? "None matches" : caption,
    status: "done",
    step: report.steps.length - 1,
    lane: lanes[0]?.id ?? "",
    x: left + GUTTER / 2,
    y: rowTop(0, 0),
    width,
    height: CARD_HEIGHT,
  };
}

function linksOf(needs: Need[], nodes: LayoutNode[], nodeOf: Layout["nodeOf"]): Link[] {
  const outside = new Map(nodes.filter((node) => node.type === "outside").map((node) => [node.id, node]));
  return needs.flatMap((need) => {
    const from = nodeOf.get(need.from);
    const to = need.to === undefined ? outside.get(outsideKey(need)) : nodeOf.get(need.to);
    return from && to ? [{ from, to, state: need.state }] : [];
  });
}
