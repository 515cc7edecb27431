// Where the swimlane's viewport goes. Unlike React Flow's fitView, it never shrinks the graph past reading size.
import type { Viewport } from "@xyflow/react";
import type { Box } from "../../report/layout-types.ts";
import { LANE_STRIP } from "../../report/layout.ts";

export interface Size {
  width: number;
  height: number;
}

const READABLE_ZOOM = 0.85;
const MARGIN = 14;
/** A lane's name sticks to the top, and covers what is under it. */
const TOP_MARGIN = LANE_STRIP + MARGIN;

const between = (low: number, value: number, high: number): number => Math.max(low, Math.min(value, high));

/** Full size, or a little less to show more of the steps. */
export function openingZoom(layout: Size, frame: Size): number {
  return between(READABLE_ZOOM, frame.width / layout.width, 1);
}

/** The nearest viewport that shows nothing beyond the graph; a small graph sits at the top left. */
export function clamp({ x, y, zoom }: Viewport, layout: Size, frame: Size): Viewport {
  return {
    x: between(Math.min(0, frame.width - layout.width * zoom), Math.round(x), 0),
    y: between(Math.min(0, frame.height - layout.height * zoom), Math.round(y), 0),
    zoom,
  };
}

function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Centres the first box, with as many of the others as fit beside it. */
export function centreOn([first, ...others]: Box[], zoom: number, layout: Size, frame: Size): Viewport {
  if (!first) return { x: 0, y: 0, zoom };
  const fits = ({ width, height }: Size): boolean =>
    width * zoom <= frame.width - 2 * MARGIN && height * zoom <= frame.height - 2 * TOP_MARGIN;
  const { x, y, width, height } = others.reduce(
    (all, box) => (fits(union(all, box)) ? union(all, box) : all),
    first,
  );
  const centred = {
    x: frame.width / 2 - (x + width / 2) * zoom,
    y: frame.height / 2 - (y + height / 2) * zoom,
    zoom,
  };
  return clamp(centred, layout, frame);
}

/** Moves no further than it takes to show the box. */
export function nudgeTo(box: Box, { x, y, zoom }: Viewport, layout: Size, frame: Size): Viewport {
  const nudged = {
    x: between(MARGIN - box.x * zoom, x, frame.width - MARGIN - (box.x + box.width) * zoom),
    y: between(TOP_MARGIN - box.y * zoom, y, frame.height - MARGIN - (box.y + box.height) * zoom),
    zoom,
  };
  return clamp(nudged, layout, frame);
}
