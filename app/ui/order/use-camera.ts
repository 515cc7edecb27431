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

export interface Camera {
  opening: Viewport;
  show(node: LayoutNode): void;
  /** The user has moved the viewport. */
  release(): void;
}

export function useCamera(layout: Layout, frame: Size, aim: Aim, visible: boolean): Camera {
  const flow = useReactFlow();
  const [opening] = useState(() => centreOn(aim.nodes, openingZoom(layout, frame), layout, frame));
  const last = useRef({ key: aim.key, frame, fitted: opening.zoom, following: true, goal: opening });

  useEffect(() => {
    if (!visible || !flow.viewportInitialized) return;
    const was = last.current;
    const actual = flow.getViewport();
    const now = was.following ? { ...was.goal } : { ...actual };
    const fitted = openingZoom(layout, frame);
    // A zoom that the user chose stays.
    const ours = actual.zoom === was.fitted || was.following;
    now.zoom = ours ? fitted : actual.zoom;
    const aimed = aim.key !== was.key;
    const [first] = aim.nodes;
    let goal = clamp(now, layout, frame);
    if (first && (aimed || (was.following && frame !== was.frame))) {
      goal =
        aim.how === "centre"
          ? centreOn(aim.nodes, now.zoom, layout, frame)
          : nudgeTo(first, now, layout, frame);
    }
    last.current = { key: aim.key, frame, fitted, following: aimed || was.following, goal };
    if (goal.x === actual.x && goal.y === actual.y && goal.zoom === actual.zoom) return;
    const glide = aimed && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    void flow.setViewport(goal, { duration: glide ? GLIDE_MS : 0, interpolate: "linear" });
  }, [flow, layout, frame, aim, visible]);

  return {
    opening,
    show(node) {
      last.current.following = false;
      void flow.setViewport(nudgeTo(node, flow.getViewport(), layout, frame));
    },
    release() {
      last.current.following = false;
    },
  };
}
