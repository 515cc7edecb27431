// Where the swimlane's viewport goes. Unlike React Flow's fitView, it never shrinks the graph past reading size.
import type { Viewport } from "@xyflow/react";
import type { Box, Layout } from "../../report/layout-types.ts";
import { CARD_WIDTH, LANE_STRIP } from "../../report/layout.ts";

export interface Size {
  width: number;
  height: number;
}

export const MINIMAP_WIDTH = 52;
const PHONE_WIDTH = 500;
const READABLE_ZOOM = 0.85;
const MARGIN = 14;
/** A lane's name sticks to the top, and covers what is under it. */
const TOP_MARGIN = LANE_STRIP + MARGIN;

const between = (low: number, value: number, high: number): number => Math.max(low, Math.min(value, high));

/** Full size, or a little less to show more of the steps. */
export function openingZoom(layout: Size, frame: Size): number {
  return between(READABLE_ZOOM, frame.width / layout.width, fullZoom(frame));
}

/** A frame this wide is on a large screen or a projector. */
const fullZoom = (frame: Size): number => (frame.width >= 1200 ? 1.15 : 1);

/** The card width at which the steps fill a frame; `layout` has cards of the usual width. */
export function fillingCardWidth(layout: Layout, frame: Size): number {
  const stacks = Math.max(
    1,
    new Set(layout.nodes.filter(({ type }) => type !== "gate").map(({ x, width }) => x + width)).size,
  );
  const spare = (frame.width - MINIMAP_WIDTH) / fullZoom(frame) - layout.width;
  return between(frame.width < PHONE_WIDTH ? 152 : CARD_WIDTH, Math.floor(CARD_WIDTH + spare / stacks), 272);
}

/** The part of the canvas that is left for the graph: all of it, unless a minimap is called for. */
export function frameIn(canvas: Size, layout: Size): Size {
  const zoom = openingZoom(layout, canvas);
  const fits = layout.width * zoom <= canvas.width + 1 && layout.height * zoom <= canvas.height;
  return fits || canvas.width < PHONE_WIDTH ? canvas : { ...canvas, width: canvas.width - MINIMAP_WIDTH };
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
