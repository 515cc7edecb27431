// A graph without lanes: a linked card stands near its neighbours, and the others fill the room that is left.
import { groupBy } from "../../collections/group-by.ts";
import type { Graph, GroupCard, Layout, LayoutNode } from "../types.ts";
import { type Slot, levelOut } from "./levels.ts";
import { textWidth } from "./text.ts";
import { LINE_ROOM, TOP, gutterAfter, routed, waysOf } from "./ways.ts";

const MARGIN = 18;
const GAP = 13;
const LEAST_ROWS = 7;
/** Rows for each card across, in a picture of a slide's shape. */
const SHAPE = 2.2;

export function layOutStages(graph: Graph): Layout {
  const cardHeight = graph.cards.some(({ lines }) => lines.length > 1) ? 60 : 46;
  const pitch = cardHeight + GAP;
  const { stops, ways } = waysOf(graph, pitch);
  const linked = graph.columns.map((_, stage) => stops.filter((stop) => stop.stage === stage));
  levelOut(linked);

  const rows = Math.max(LEAST_ROWS, Math.ceil(Math.sqrt(graph.cards.length * SHAPE)));
  const byColumn = groupBy(graph.cards, ({ column }) => column);
  const nodes: LayoutNode[] = [];
  let [x, stack] = [MARGIN, 0];
  const spans = graph.columns.map((column, stage) => {
    const [cards, own] = [byColumn.get(column.id) ?? [], linked[stage] ?? []];
    const placed = new Set(own.map(({ card }) => card));
    const free = cards.filter((card) => !placed.has(card));
    const width = widthFor(cards, cardHeight);
    const across = Math.min(Math.ceil(cards.length / rows), free.length + Math.min(1, own.length));
    // Linked cards stand on the side where most edges end, and those of the other side run between the rest.
    const [entering, leaving] = [
      own.filter(({ left }) => left.length),
      own.filter(({ right, loops }) => right.length || loops),
    ];
    const [home, passing] = entering.length < leaving.length ? [across - 1, entering] : [0, leaving];
    const add = (card: GroupCard, place: number, middle: number): unknown =>
      nodes.push({
        ...card,
        x: x + place * (width + GAP),
        y: TOP + middle - cardHeight / 2,
        width,
        height: cardHeight,
        stack: stack + place,
        open: false,
      });
    for (const { card, y } of own) if (card) add(card, home, y);
    const lines = [...passing, ...own.filter(({ card }) => !card)].map(({ y }) => ({ y, height: LINE_ROOM }));
    const next = Array.from({ length: across }, (_, place) =>
      roomsAmong(place === home ? own : lines, pitch),
    );
    const offers = next.map((rooms) => rooms.next().value);
    for (const card of free) {
      const place = offers.indexOf(Math.min(...offers));
      add(card, place, offers[place] ?? 0);
      offers[place] = next[place]?.next().value ?? 0;
    }
    const span = { ...column, x, y: 0, width: across * (width + GAP) - GAP };
    x += span.width + gutterAfter(stage, ways);
    stack += across;
    return span;
  });

  nodes.sort((a, b) => a.stack - b.stack || a.y - b.y);
  const bottoms = [...nodes.map(({ y }) => y + cardHeight), ...stops.map(({ y }) => TOP + y)];
  const height = bottoms.reduce((most, bottom) => Math.max(most, bottom), TOP) + GAP;
  const columns = spans.map((span) => ({ ...span, height }));
  return { width: x, height, columns, lanes: [], nodes, edges: routed(ways, nodes, columns) };
}

/** The middles at which a card has room, from the top down. */
function* roomsAmong(taken: Pick<Slot, "y" | "height">[], pitch: number): Generator<number, never> {
  let top = 0;
  for (const { y, height } of taken.toSorted((a, b) => a.y - b.y)) {
    for (; top + pitch <= y - height / 2; top += pitch) yield top + pitch / 2;
    top = Math.max(top, y + height / 2);
  }
  for (; ; top += pitch) yield top + pitch / 2;
}

function widthFor(cards: GroupCard[], height: number): number {
  const wanted = cards.flatMap(({ title, lines }) => [
    textWidth(title, 14, true) + 40,
    ...lines.map((line) => textWidth(line, 12) + 18),
  ]);
  const widest = wanted.reduce((most, width) => Math.max(most, width), 140);
  return Math.min(height > 50 ? 240 : 220, Math.ceil(widest / 10) * 10);
}
