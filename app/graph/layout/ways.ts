// The edges of a picture in stages. They curve from column to column, and pass between the cards.
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { Edge, Graph, GroupCard, Layout, LayoutEdge, LayoutNode, Point } from "../types.ts";
import { HEADER_HEIGHT } from "./layout.ts";
import type { Slot } from "./levels.ts";
import { labelWidth } from "./text.ts";

export const TOP = HEADER_HEIGHT + 4;
export const LINE_ROOM = 12;
const BARE_GUTTER = 36;
const CURVE_WIDTH = 64;
const ARROW_RUN = 12;
const PORT = 16;

interface Stop extends Slot {
  stage: number;
  card?: GroupCard;
  /** It has an edge within its stage, which runs on the right. */
  loops?: boolean;
}

/** An edge with the slots that it touches, from left to right. */
interface Way {
  edge: Edge;
  stops: Stop[];
  from: Stop;
  to: Stop;
}

const lookOf = ({ broken, faint, sort }: Edge): string => (broken ? "broken" : `${faint} ${sort}`);

export function waysOf({ columns, cards, edges }: Graph, pitch: number): { stops: Stop[]; ways: Way[] } {
  const stages = new Map(columns.map(({ id }, index) => [id, index]));
  const byId = new Map(cards.map((card) => [card.id, card]));
  const stops = new Map<unknown, Stop>();
  const stopAt = (key: unknown, stage: number, card?: GroupCard): Stop => {
    return getOrInsert(stops, key, () => ({
      stage,
      card,
      height: card ? pitch : LINE_ROOM,
      y: 0,
      left: [],
      right: [],
    }));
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
    if (first.stage === last.stage) first.loops = last.loops = true;
    else
      for (const [index, right] of own.slice(1).entries()) {
        const left = own[index];
        if (!left || left.right.includes(right)) continue;
        left.right.push(right);
        right.left.push(left);
      }
    return [{ edge, stops: own, from, to }];
  });
  return { stops: [...stops.values()], ways };
}

/** An edge that runs backwards, or within a column, enters its card from the right. */
const isForward = ({ from, to }: Way): boolean => from.stage < to.stage;
const runOf = ({ edge }: Way): number => ARROW_RUN + (edge.quiet ? 0 : labelWidth(edge.label));
const longestRun = (ways: Way[]): number => ways.reduce((most, way) => Math.max(most, runOf(way)), 0);

export function gutterAfter(stage: number, ways: Way[]): number {
  const crossing = ways.filter(
    ({ from, to }) => Math.min(from.stage, to.stage) <= stage && stage < Math.max(from.stage, to.stage),
  );
  const ending = ways.filter((way) => way.to.stage === (isForward(way) ? stage + 1 : stage));
  const curves = crossing.length > 0 ? CURVE_WIDTH + Math.min(40, 2 * crossing.length) : BARE_GUTTER;
  return curves + longestRun(ending);
}

export function routed(ways: Way[], nodes: LayoutNode[], columns: Layout["columns"]): LayoutEdge[] {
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
