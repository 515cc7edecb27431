// Where the viewport goes. Unlike React Flow's fitView, it does not shrink the graph past reading size unless asked.
import type { Viewport } from "@xyflow/react";
import type { Box, Size } from "../../graph/types.ts";

const READABLE_ZOOM = 0.72;
export const LEAST_ZOOM = 0.05;
export const PHONE_WIDTH = 560;
const MARGIN = 12;

const between = (low: number, value: number, high: number): number => Math.max(low, Math.min(value, high));

/**
 * The whole graph, a little above the middle. Where that would be too small to read, it fills the width and is
 * scrolled. A phone has the outline to read, and gets the whole.
 */
export function fitted(
  graph: Size,
  frame: Size,
  leastZoom = frame.width < PHONE_WIDTH ? LEAST_ZOOM : READABLE_ZOOM,
): Viewport {
  const across = Math.min((frame.width - 2 * MARGIN) / graph.width, Math.max(1.2, frame.width / 1050));
  const whole = Math.min(across, (frame.height - MARGIN) / graph.height);
  const zoom = whole >= leastZoom ? whole : between(leastZoom, across, 1);
  return {
    x: Math.round(Math.max(0, frame.width - graph.width * zoom) / 2),
    y: Math.round(Math.max(0, frame.height - graph.height * zoom) / 3),
    zoom,
  };
}

/** The nearest viewport that wastes no more of the frame than `home` does. */
export function clamp({ x, y, zoom }: Viewport, graph: Size, frame: Size, home: Viewport): Viewport {
  const within = (at: number, start: number, spare: number): number =>
    between(Math.min(start, spare < 0 ? spare - MARGIN : spare), Math.round(at), start);
  return {
    x: within(x, home.x, frame.width - graph.width * zoom),
    y: within(y, home.y, frame.height - graph.height * zoom),
    zoom,
  };
}

/** Moves no further than it takes to show the boxes. Where not all fit, the earlier ones win. */
export function showing(boxes: Box[], from: Viewport, frame: Size): Viewport {
  return boxes.reduceRight(
    ({ x, y, zoom }, box) => ({
      x: between(MARGIN - box.x * zoom, x, frame.width - MARGIN - (box.x + box.width) * zoom),
      y: between(MARGIN - box.y * zoom, y, frame.height - MARGIN - (box.y + box.height) * zoom),
      zoom,
    }),
    from,
  );
}
