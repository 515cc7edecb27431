import { groupBy } from "../input/group-by.ts";
import { GUTTER } from "./layout-columns.ts";
import type { LayoutEdge, LayoutNode, Point } from "./layout-types.ts";
import type { Need } from "./types.ts";

/** The room between two cards of a stack. Rows line up across a lane, so an edge can pass through it. */
export const ROW_GAP = 12;
/** More broken edges than this, or sound ones to more supplies, are a hairball. */
const MOST_LINES = 12;
const MOST_BRANCHES = 100;
/** Where edges to different supplies run side by side, from the middle of a gutter. */
const TRACKS = [-4, 0, 4, 8];
const CORNER = 6;

export interface Link {
  from: LayoutNode;
  to: LayoutNode;
  state: Need["state"];
}

const isBroken = (state: Need["state"]): boolean => state === "late" || state === "missing";
const right = (node: LayoutNode): number => node.x + node.width;
const middle = (node: LayoutNode): number => node.y + node.height / 2;

/** One edge for each pair of nodes, however many needs lie between them. */
export function routeEdges(links: Link[], nodes: LayoutNode[], cardWidth: number): LayoutEdge[] {
  const pairs = new Map<string, Link>();
  for (const link of links) {
    const id = `${link.from.id} > ${link.to.id}`;
    if (link.from !== link.to && (!pairs.has(id) || isBroken(link.state))) pairs.set(id, link);
  }
  const route = router(nodes, cardWidth);
  const sound = [...pairs.values()].filter(({ state }) => !isBroken(state));
  const crowded = sound.length > MOST_BRANCHES || new Set(sound.map(({ to }) => to)).size > MOST_LINES;
  let brokenCount = 0;
  return [...pairs].map(([id, { from, to, state }]) => {
    const broken = isBroken(state);
    const quiet = broken ? ++brokenCount > MOST_LINES : crowded;
    return { id, from: from.id, to: to.id, state, broken, quiet, points: route(from, to) };
  });
}

function router(nodes: LayoutNode[], cardWidth: number): (from: LayoutNode, to: LayoutNode) => Point[] {
  const rows = groupBy(nodes, middle);
  const tracks = new Map<number, Map<LayoutNode, number>>();

  // Cards in an open fold are indented, so a stack is known by its right side.
  const gutterBeside = (node: LayoutNode, side: "left" | "right"): number =>
    side === "right" ? right(node) + GUTTER / 2 : right(node) - cardWidth - GUTTER / 2;

  /** Edges to one supply share a track, and so read as one line with branches. */
  function track(gutter: number, to: LayoutNode): number {
    const taken = tracks.get(gutter) ?? new Map<LayoutNode, number>();
    tracks.set(gutter, taken);
    if (!taken.has(to)) taken.set(to, TRACKS[taken.size % TRACKS.length] ?? 0);
    return gutter + (taken.get(to) ?? 0);
  }

  const isClear = (y: number, a: number, b: number): boolean =>
    !rows.get(y)?.some((node) => node.x < Math.max(a, b) && right(node) > Math.min(a, b));

  return (from, to) => {
    const leftward = right(to) < right(from);
    const rightward = right(to) > right(from);
    const start = { x: leftward ? from.x : right(from), y: middle(from) };
    const end = { x: rightward ? to.x : right(to), y: middle(to) };
    const near = gutterBeside(from, leftward ? "left" : "right");
    const far = gutterBeside(to, rightward ? "left" : "right");
    const via = (x: number): Point[] => [start, { x, y: start.y }, { x, y: end.y }, end];
    if (isClear(end.y, near, end.x)) return start.y === end.y ? [start, end] : via(track(near, to));
    if (isClear(start.y, start.x, far)) return via(track(far, to));
    const [out, back] = [track(near, to), track(far, to)];
    const y = to.y + to.height + ROW_GAP / 3;
    return [start, { x: out, y: start.y }, { x: out, y }, { x: back, y }, { x: back, y: end.y }, end];
  };
}

/** An SVG path through an edge's points, with rounded corners. */
export function edgePath(points: Point[]): string {
  const towards = (from: Point, to: Point): string => {
    const reach = Math.min(CORNER, Math.hypot(to.x - from.x, to.y - from.y) / 2);
    return `${from.x + Math.sign(to.x - from.x) * reach} ${from.y + Math.sign(to.y - from.y) * reach}`;
  };
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      const at = `${point.x} ${point.y}`;
      if (!before) return `M${at}`;
      return after ? `L${towards(point, before)}Q${at} ${towards(point, after)}` : `L${at}`;
    })
    .join("");
}
