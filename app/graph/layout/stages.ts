// A graph without lanes, whose cards may stand at any height. Edges curve from column to column, and never cross a card.
import { groupBy } from "../../collections/group-by.ts";
import type { Edge, Graph, GroupCard, Layout, LayoutEdge, LayoutNode, Point } from "../types.ts";
import { HEADER_HEIGHT } from "./layout.ts";
import { type Slot, levelOut } from "./levels.ts";
import { labelWidth, textWidth } from "./text.ts";

const TOP = HEADER_HEIGHT + 4;
const MARGIN = 18;
const GAP = 14;
const LINE_ROOM = 12;
const CURVE_WIDTH = 64;
const ARROW_RUN = 12;
const PORT = 16;
const LEAST_ROWS = 7;
/** Rows for each card across, in a picture of a slide's shape. */
const SHAPE = 2.2;

interface Stop extends Slot {
  stage: number;
  card?: GroupCard;
}

/** An edge with the slots that it touches, from left to right. */
interface Way {
  edge: Edge;
  stops: Stop[];
  from: Stop;
  to: Stop;
}

export function layOutStages(graph: Graph): Layout {
  const cardHeight = graph.cards.some(({ lines }) => lines.length > 1) ? 60 : 42;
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
      own.filter(({ right }) => right.length),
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

const lookOf = ({ broken, faint, sort }: Edge): string => (broken ? "broken" : `${faint} ${sort}`);

function waysOf({ columns, cards, edges }: Graph, pitch: number): { stops: Stop[]; ways: Way[] } {
  const stages = new Map(columns.map(({ id }, index) => [id, index]));
  const byId = new Map(cards.map((card) => [card.id, card]));
  const stops = new Map<unknown, Stop>();
  const stopAt = (key: unknown, stage: number, card?: GroupCard): Stop => {
    const stop = stops.get(key) ?? {
      stage,
      card,
      height: card ? pitch : LINE_ROOM,
      y: 0,
      left: [],
      right: [],
    };
    stops.set(key, stop);
    return stop;
  };
  const ways = edges.flatMap((edge): Way[] => {
    const ends = [byId.get(edge.from), byId.get(edge.to)];
    if (ends.includes(undefined)) return [];
    const [from, to] = ends.map((card) => stopAt(card, stages.get(card?.column ?? "") ?? 0, card));
    if (!from || !to) return [];
    const [first, last] = from.stage <= to.stage ? [from, to] : [to, from];
    const own = [first];
    for (let stage = first.stage + 1; stage < last.stage; stage++)
      own.push(stopAt(`${stage} ${lookOf(edge)} ${edge.from}`, stage));
    own.push(last);
    if (first.stage < last.stage)
      own.reduce((left, right) => {
        if (!left.right.includes(right)) left.right.push(right);
        if (!right.left.includes(left)) right.left.push(left);
        return right;
      });
    return [{ edge, stops: own, from, to }];
  });
  return { stops: [...stops.values()], ways };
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
  return Math.min(height > 50 ? 240 : 200, Math.ceil(widest / 10) * 10);
}

/** An edge that runs backwards, or within a column, enters its card from the right. */
const isForward = ({ from, to }: Way): boolean => from.stage < to.stage;
const runOf = ({ edge }: Way): number => ARROW_RUN + (edge.quiet ? 0 : labelWidth(edge.label));
const longestRun = (ways: Way[]): number => ways.reduce((most, way) => Math.max(most, runOf(way)), 0);

function gutterAfter(stage: number, ways: Way[]): number {
  const crossing = ways.filter(
    ({ from, to }) => Math.min(from.stage, to.stage) <= stage && stage < Math.max(from.stage, to.stage),
  );
  const ending = ways.filter((way) => way.to.stage === (isForward(way) ? stage + 1 : stage));
  const curves = crossing.length > 0 ? CURVE_WIDTH + Math.min(40, 2 * crossing.length) : 2 * MARGIN;
  return curves + longestRun(ending);
}

function routed(ways: Way[], nodes: LayoutNode[], columns: Layout["columns"]): LayoutEdge[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const sideOf = (stage: number, right: boolean): number =>
    (columns[stage]?.x ?? 0) + (right ? (columns[stage]?.width ?? 0) : 0);
  const endingOf = ({ edge }: Way): string => `${lookOf(edge)} ${edge.quiet || edge.label}`;
  const lastTurn = (way: Way): number => (isForward(way) ? way.stops.at(-2) : way.from)?.y ?? 0;
  const arrivals = groupBy(ways, (way) => `${isForward(way)} ${way.edge.to}`);

  return [...arrivals.values()].flatMap((alike) => {
    // Edges that end alike meet in one arrow.
    const endings = groupBy(
      alike.toSorted((a, b) => lastTurn(a) - lastTurn(b)),
      endingOf,
    );
    return [...endings.values()].flatMap((bundle, index) =>
      bundle.flatMap((way): LayoutEdge[] => {
        const { edge, stops, from, to } = way;
        const [source, target] = [byId.get(edge.from), byId.get(edge.to)];
        if (!source || !target) return [];
        const [forward, leavesRight] = [isForward(way), from.stage <= to.stage];
        const spacing = Math.min(PORT, (target.height - 14) / Math.max(1, endings.size - 1));
        const port = TOP + to.y + (index - (endings.size - 1) / 2) * spacing;
        const end = { x: target.x + (forward ? 0 : target.width), y: port };
        const direction = forward ? -1 : 1;
        const turn = { x: sideOf(to.stage, !forward) + direction * longestRun(alike), y: port };
        const between = forward ? stops.slice(1, -1) : stops.slice(1, -1).reverse();
        const points: Point[] = [
          { x: source.x + (leavesRight ? source.width : 0), y: TOP + from.y },
          { x: from.stage === to.stage ? turn.x : sideOf(from.stage, leavesRight), y: TOP + from.y },
          ...between.flatMap(({ stage, y }) =>
            [!forward, forward].map((right) => ({ x: sideOf(stage, right), y: TOP + y })),
          ),
          turn,
          end,
        ];
        const reach = ARROW_RUN - 2 + labelWidth(edge.label) / 2;
        const labelAt = { x: sideOf(to.stage, !forward) + direction * reach, y: port - 8 };
        const hasRoom = spacing > PORT - 3 || index === 0;
        return [{ ...edge, points, ...(!edge.quiet && hasRoom && way === bundle[0] && { labelAt }) }];
      }),
    );
  });
}
