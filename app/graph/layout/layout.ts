// Time runs from left to right and each lane is a row, so a card's place is given; only the edges take finding.
import type { Box, Card, Graph, Lane, Layout, LayoutNode } from "../types.ts";
import { TRACK, bundlesOf, routeEdges } from "./route.ts";
import { type Stack, isBar, stacksOf } from "./stacks.ts";
import { labelWidth, textWidth } from "./text.ts";

export const HEADER_HEIGHT = 50;
export const LANE_INDENT = 12;
const CARD_HEIGHT = 60;
const MEMBER_HEIGHT = 38;
const ROW_GAP = 14;
const MEMBER_GAP = 8;
const MEMBER_INDENT = 10;
const LANE_PADDING = 11;
const LANE_GAP = 4;
const EMPTY_LANE_HEIGHT = 28;
const GUTTER = 18;
const BAR_WIDTH = 34;
const GATE_SIZE = 24;
/** Cards get the width that their words ask for, between these, as far as the whole stays within `FULL_WIDTH`. */
const LEAST_CARD_WIDTH = 140;
const MOST_CARD_WIDTH = 260;
const FULL_WIDTH = 1300;
/** Widths go in steps, so that a changed count moves nothing. */
const WIDTH_STEP = 20;

export function layOut(graph: Graph, opened: ReadonlySet<string> = new Set()): Layout {
  const stacks = stacksOf(graph);
  const boxes = placeStacks(graph, stacks);
  const width = boxes.reduce((right, box) => Math.max(right, box.x + box.width), 0) + GUTTER;
  const nodes: LayoutNode[] = [];

  /** Gives the bottom of the card, or of its last member. */
  function place(card: Card, at: Omit<LayoutNode, keyof Card | "open">): number {
    const members = opened.has(card.id) ? card.members?.() : undefined;
    nodes.push({ ...card, ...at, open: members !== undefined });
    const inside = { x: at.x + MEMBER_INDENT, width: at.width - MEMBER_INDENT, height: MEMBER_HEIGHT };
    return (members ?? []).reduce(
      (bottom, member) => place(member, { ...at, ...inside, y: bottom + MEMBER_GAP, parent: card.id }),
      at.y + at.height,
    );
  }

  let top = HEADER_HEIGHT;
  const lanes = graph.lanes.map((lane): Lane & Box => {
    const y = top;
    const bottoms = stacks.flatMap(({ column, cells }, stack) => {
      const { x = 0, width: stackWidth = 0 } = boxes[stack] ?? {};
      const at = { x, width: stackWidth, height: CARD_HEIGHT, column: column.id, lane: lane.id, stack };
      let next = y + LANE_PADDING;
      return (cells.get(lane.id) ?? []).map((card) => {
        // A bar's mark is in the heading, where no edge meets it.
        const gate = { x: x + (stackWidth - GATE_SIZE) / 2, y: HEADER_HEIGHT - GATE_SIZE - 3 };
        if (isBar(column)) return place(card, { ...at, ...gate, width: GATE_SIZE, height: GATE_SIZE });
        const bottom = place(card, { ...at, y: next });
        next = bottom + ROW_GAP;
        return bottom;
      });
    });
    const height = Math.max(EMPTY_LANE_HEIGHT, ...bottoms.map((bottom) => bottom + LANE_PADDING - 2 - y));
    top += height + LANE_GAP;
    return { ...lane, x: 0, y, width, height };
  });
  const height = top - LANE_GAP;

  const columns = graph.columns.map((column) => {
    const own = boxes.filter((_, index) => stacks[index]?.column === column);
    const x = own[0]?.x ?? 0;
    return { ...column, x, y: 0, width: Math.max(...own.map((box) => box.x + box.width)) - x, height };
  });
  nodes.sort((a, b) => a.stack - b.stack || a.y - b.y);
  return { width, height, columns, lanes, nodes, edges: routeEdges(graph.edges, nodes, boxes) };
}

export const hasCards = (lane: Box): boolean => lane.height > EMPTY_LANE_HEIGHT;

/** The room for the lanes' names. A long one wraps, and that of a lane without cards runs on. */
function namesWidth({ lanes, cards }: Graph): number {
  const used = new Set(cards.map(({ lane }) => lane));
  const widths = lanes
    .filter(({ id, title }) => title && used.has(id))
    .map(({ title, depth }) => textWidth(title, 14, true) + depth * LANE_INDENT + 18);
  return widths.length === 0 ? GUTTER : Math.min(140, Math.max(96, ...widths));
}

/** Enough for each title and first line, and for most of a second. */
function widthWanted(cards: Card[]): number {
  const widths = cards.flatMap(({ title, lines: [first = "", second] }) => [
    second === undefined ? 0 : Math.min(textWidth(second, 12) + 18, MOST_CARD_WIDTH - WIDTH_STEP),
    textWidth(title, 14, true) + 52,
    textWidth(first, 12) / (second === undefined && first.includes(" ") ? 2 : 1) + 18,
  ]);
  return Math.ceil(Math.max(LEAST_CARD_WIDTH + WIDTH_STEP, ...widths) / WIDTH_STEP) * WIDTH_STEP;
}

/** The gutter before a stack holds a track for each supply that leads into it, and then the labels. */
function placeStacks(graph: Graph, stacks: Stack[]): { x: number; width: number }[] {
  const cards = stacks.map(({ cells }) => [...cells.values()].flat());
  const stackOf = new Map(cards.flatMap((own, index) => own.map(({ id }) => [id, index])));
  let right = namesWidth(graph) - GUTTER;
  const gutterBefore = (index: number): number => {
    const entering = graph.edges.filter(({ from, to }) => {
      const [source = 0, target = 0] = [stackOf.get(from), stackOf.get(to)];
      return index === (source < target ? target : target + 1);
    });
    if (entering.length === 0) return GUTTER;
    const tracks = new Set(bundlesOf(entering).values()).size;
    return GUTTER + tracks * TRACK + Math.max(...entering.map(({ label }) => labelWidth(label))) + 6;
  };
  const widthsUpTo = (most: number): number[] =>
    stacks.map(({ column }, index) =>
      isBar(column) ? BAR_WIDTH : Math.min(most, widthWanted(cards[index] ?? [])),
    );
  const whole = (most: number): number =>
    widthsUpTo(most).reduce((sum, width, index) => sum + gutterBefore(index) + width, right + GUTTER);
  let most = MOST_CARD_WIDTH;
  while (most > LEAST_CARD_WIDTH && whole(most) > FULL_WIDTH) most -= WIDTH_STEP / 4;
  const boxes = widthsUpTo(most).map((width, index) => {
    const x = right + gutterBefore(index);
    right = x + width;
    return { x, width };
  });
  // Edges that run backwards, or within the last stack, enter it from the right.
  return [...boxes, { x: right + gutterBefore(stacks.length) - GUTTER, width: 0 }];
}
