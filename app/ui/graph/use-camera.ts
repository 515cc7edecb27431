import { type CoordinateExtent, type Viewport, useReactFlow } from "@xyflow/react";
import { useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Box, Size } from "../../graph/types.ts";
import { LEAST_ZOOM, clamp, fitted, showing } from "./camera.ts";

/** What to look at. The camera moves when the key changes, and otherwise leaves the user's view alone. */
export interface Aim {
  key: string;
  /** `whole`: all of the graph, however small that makes it. */
  at: Box[] | "whole";
}

interface Camera {
  opening: Viewport;
  /** How far the user may pan. */
  extent: CoordinateExtent;
}

/** `closed` is the graph's size with no group open: that sets the zoom, so opening one moves nothing else. */
export function useCamera(graph: Size, closed: Size, frame: Size, aim: Aim): Camera {
  const flow = useReactFlow();
  const { width, height } = closed;
  const home = useMemo(() => fitted({ width, height }, frame), [width, height, frame]);
  const [opening] = useState(() =>
    clamp(showing(aim.at === "whole" ? [] : aim.at, home, frame), graph, frame, home),
  );
  const last = useRef({ key: aim.key, home, zoom: home.zoom, height: graph.height });

  useLayoutEffect(() => {
    if (!flow.viewportInitialized) return;
    const was = last.current;
    const actual = flow.getViewport();
    const moved = aim.key !== was.key || home !== was.home;
    // A zoom that the user chose by hand stays, until a group closes.
    const byHand = Math.abs(actual.zoom - was.zoom) > 0.001;
    let goal = actual;
    if (aim.at === "whole") goal = moved ? fitted(graph, frame, LEAST_ZOOM) : actual;
    else if (byHand && graph.height >= was.height) goal = moved ? showing(aim.at, actual, frame) : actual;
    else {
      const from = actual.zoom === home.zoom && home === was.home ? actual : home;
      goal = clamp(moved ? showing(aim.at, from, frame) : from, graph, frame, home);
    }
    const zoom = byHand && goal.zoom === actual.zoom ? was.zoom : goal.zoom;
    last.current = { key: aim.key, home, zoom, height: graph.height };
    void flow.setViewport(goal);
  }, [flow, graph, frame, home, aim]);

  const extent = useMemo((): CoordinateExtent => {
    const { x, y, zoom } = home;
    const far = (size: number, room: number): number => Math.max(size + (size > room ? 16 : 0), room);
    return [
      [-x / zoom, -y / zoom],
      [far(graph.width, (frame.width - x) / zoom), far(graph.height, (frame.height - y) / zoom)],
    ];
  }, [graph, frame, home]);
  return { opening, extent };
}
