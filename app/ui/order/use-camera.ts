import { type Viewport, useReactFlow } from "@xyflow/react";
import { useEffect, useRef, useState } from "react";
import type { Layout, LayoutNode } from "../../report/layout-types.ts";
import { type Size, centreOn, clamp, nudgeTo, openingZoom } from "./camera.ts";

const GLIDE_MS = 220;

/** What to look at. The camera moves when the key changes, and otherwise leaves the user's view alone. */
export interface Aim {
  key: string;
  nodes: LayoutNode[];
  /** `nudge`: the user is at this node already, so move only if it is out of sight. */
  how: "centre" | "nudge";
}

const isSameZoom = (a: number, b: number): boolean => Math.abs(a - b) < 0.001;
const isSame = (a: Viewport, b: Viewport): boolean =>
  Math.hypot(a.x - b.x, a.y - b.y) < 1 && isSameZoom(a.zoom, b.zoom);

/** Keeps the viewport on its aim as the frame and the layout change, and gives the viewport to open with. */
export function useCamera(layout: Layout, frame: Size, aim: Aim): Viewport {
  const flow = useReactFlow();
  const [opening] = useState(() => centreOn(aim.nodes, openingZoom(layout, frame), layout, frame));
  const last = useRef({
    key: aim.key,
    frame,
    fitted: opening.zoom,
    goal: opening,
    onAim: true,
    arrivesAt: 0,
  });

  useEffect(() => {
    if (!flow.viewportInitialized) return;
    const was = last.current;
    const actual = flow.getViewport();
    const gliding = performance.now() < was.arrivesAt;
    const from = gliding ? was.goal : actual;
    const fitted = openingZoom(layout, frame);
    // A zoom that the user chose stays.
    const here = { ...from, zoom: isSameZoom(from.zoom, was.fitted) ? fitted : from.zoom };
    const aimed = aim.key !== was.key;
    const onAim = aimed || (was.onAim && isSame(from, was.goal));
    const [first] = aim.nodes;

    let goal = clamp(here, layout, frame);
    if (first && (aimed || (onAim && frame !== was.frame))) {
      goal =
        aim.how === "centre"
          ? centreOn(aim.nodes, here.zoom, layout, frame)
          : nudgeTo(first, here, layout, frame);
    }
    last.current = { ...was, key: aim.key, frame, fitted, goal, onAim };
    if (isSame(goal, from)) return;
    const duration =
      (aimed || gliding) && !matchMedia("(prefers-reduced-motion: reduce)").matches ? GLIDE_MS : 0;
    last.current.arrivesAt = performance.now() + 2 * duration;
    void flow.setViewport(goal, { duration, interpolate: "linear" });
  }, [flow, layout, frame, aim]);

  return opening;
}
