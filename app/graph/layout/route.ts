// An edge turns only in the gutters between stacks, and crosses a stack only where no card is.
import { groupBy } from "../../collections/group-by.ts";
import type { Edge, LayoutEdge, LayoutNode, Point } from "../types.ts";
import { labelWidth } from "./text.ts";

/** The distance between two edges that run side by side. */
export const TRACK = 11;
const PORT = 17;
const CLEARANCE = 5;
const CORNER = 8;
const ARROW = 7;

interface Link {
  edge: Edge;
  from: LayoutNode;
  to: LayoutNode;
  forward: boolean;
  /** The gutter that it enters by. Gutter `n` lies before stack `n`. */
  gutter: number;
}

const right = ({ x, width }: { x: number; width: number }): number => x + width;
const middle = ({ y, height }: LayoutNode): number => y + height / 2;
const ending = ({ edge, forward }: Link): string => `${forward} ${edge.broken} ${edge.label}`;

/** Names a bundle for each supply. Its edges share a track, as do those of supplies that lead to the very same cards. */
export function bundlesOf(edges: Edge[]): Map<string, string> {
  const ends = (own: Edge[]): string =>
    own
      .map(({ to, label }) => `${label} ${to}`)
      .sort()
      .join();
  return new Map([...groupBy(edges, ({ from }) => from)].map(([from, own]) => [from, ends(own)]));
}

export function routeEdges(
  edges: Edge[],
  nodes: LayoutNode[],
  stacks: { x: number; width: number }[],
): LayoutEdge[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const links = edges.flatMap((edge): Link[] => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    if (!from || !to) return [];
    const forward = from.stack < to.stack;
    return [{ edge, from, to, forward, gutter: forward ? to.stack : to.stack + 1 }];
  });
  const entering = groupBy(links, ({ gutter }) => gutter);
  const arriving = groupBy(links, ({ to }) => to);
  const leftOf = (gutter: number): number => right(stacks[gutter - 1] ?? { x: 0, width: 0 });

  function trackOf({ from, gutter, forward }: Link): number {
    const nearestFirst = (entering.get(gutter) ?? []).toSorted(
      (a, b) => b.from.stack - a.from.stack || a.from.y - b.from.y,
    );
    const bundles = bundlesOf(nearestFirst.map(({ edge }) => edge));
    const offset = ([...new Set(bundles.values())].indexOf(bundles.get(from.id) ?? "") + 1) * TRACK + 3;
    return forward ? leftOf(gutter) + offset : (stacks[gutter]?.x ?? 0) - offset + TRACK;
  }

  /** Edges with one label meet in one arrow. A supply that stands level keeps its straight line. */
  function portOf(link: Link): number {
    const { to } = link;
    const alike = (arriving.get(to) ?? []).filter(({ forward }) => forward === link.forward);
    const endings = [...new Set(alike.toSorted((a, b) => a.from.y - b.from.y).map(ending))];
    const level = alike.find(({ from }) => from.y === to.y);
    const isPassed = entering.get(link.gutter)?.some(({ from }) => from.y === to.y && from !== to);
    const aside = level ? endings.indexOf(ending(level)) : isPassed ? -1 : undefined;
    const centre = (endings.length <= 2 ? aside : undefined) ?? (endings.length - 1) / 2;
    const offsets = endings.map((_, index) => index - centre);
    const spacing = Math.min(PORT, (to.height / 2 - CORNER) / Math.max(1, ...offsets.map(Math.abs)));
    return middle(to) + (endings.indexOf(ending(link)) - centre) * spacing;
  }

  /** The height nearest to its start at which an edge can cross the stacks between its ends. */
  function passage({ from, to }: Link, port: number): number {
    const between = nodes.filter(
      ({ stack }) => stack > Math.min(from.stack, to.stack) && stack < Math.max(from.stack, to.stack),
    );
    const isClear = (y: number): boolean =>
      between.every((node) => y <= node.y - CLEARANCE || y >= node.y + node.height + CLEARANCE);
    const detour = (y: number): number => Math.abs(y - middle(from)) + Math.abs(y - port);
    const gaps = between
      .map((node) => node.y + node.height + CLEARANCE + 2)
      .sort((a, b) => detour(a) - detour(b));
    return [middle(from), port, ...gaps].find(isClear) ?? middle(from);
  }

  const labelled = new Set<string>();
  return links.map((link) => {
    const { edge, from, to, forward } = link;
    const leavesRight = from.stack <= to.stack;
    const start = { x: leavesRight ? right(from) : from.x, y: middle(from) };
    const end = { x: forward ? to.x : right(to), y: portOf(link) };
    const [track, y] = [trackOf(link), passage(link, end.y)];
    const out = start.x + (leavesRight ? CORNER : -CORNER);
    const detour =
      y === start.y
        ? []
        : [
            { x: out, y: start.y },
            { x: out, y },
          ];
    const turn =
      y === end.y
        ? []
        : [
            { x: track, y },
            { x: track, y: end.y },
          ];
    const key = `${to.id} ${ending(link)}`;
    const reach = ARROW + 4 + labelWidth(edge.label) / 2;
    const labelAt = labelled.has(key) ? undefined : { x: end.x + (forward ? -reach : reach), y: end.y - 8 };
    labelled.add(key);
    return { ...edge, points: [start, ...detour, ...turn, end], labelAt };
  });
}

/** An SVG path through an edge's points, with rounded corners. A step that is neither level nor upright is a curve. */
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
      const isSlanted = (other: Point): boolean => other.x !== point.x && other.y !== point.y;
      const half = (before.x + point.x) / 2;
      if (isSlanted(before)) return `C${half} ${before.y} ${half} ${point.y} ${at}`;
      return after && !isSlanted(after)
        ? `L${towards(point, before)}Q${at} ${towards(point, after)}`
        : `L${at}`;
    })
    .join("");
}

/** An SVG path for the head of an edge's arrow. */
export function arrowPath(points: Point[]): string {
  const [before, end] = points.slice(-2);
  if (!before || !end) return "";
  return `M${end.x} ${end.y}l${Math.sign(before.x - end.x) * ARROW} -4v8z`;
}
