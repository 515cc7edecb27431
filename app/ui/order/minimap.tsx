// A strip beside the graph, as in a code editor. React Flow's own would cover cards, and shrink a tall graph to a line.
import { useReactFlow, useViewport } from "@xyflow/react";
import { type PointerEvent, type ReactNode, useMemo } from "react";
import type { Layout, LayoutNode } from "../../report/layout-types.ts";
import { MINIMAP_WIDTH, type Size, clamp } from "./camera.ts";

const LARGEST_SCALE = 0.16;

interface Props {
  layout: Layout;
  frame: Size;
  selected: ReadonlySet<string>;
}

export function Minimap({ layout, frame, selected }: Props): ReactNode {
  const flow = useReactFlow();
  const { x, y, zoom } = useViewport();
  const across = (MINIMAP_WIDTH - 1) / layout.width;
  const down = Math.min(LARGEST_SCALE, frame.height / layout.height);

  const marks = useMemo(() => {
    const outline = (least: number, test: (node: LayoutNode) => boolean): string =>
      layout.nodes
        .filter(test)
        .map(
          (node) =>
            `M${node.x * across} ${node.y * down}h${node.width * across}v${Math.max(least, node.height * down)}H${node.x * across}z`,
        )
        .join("");
    return (
      <>
        <path
          className="minimap-lanes"
          d={layout.lanes.map((lane) => `M0 ${lane.y * down}H${MINIMAP_WIDTH}`).join("")}
        />
        <path data-tone="neutral" opacity={0.4} d={outline(0, (node) => node.type !== "gate")} />
        <path data-tone="accent" d={outline(3, (node) => selected.has(node.id))} />
        <path data-tone="warning" d={outline(3, (node) => node.severity === "warning")} />
        <path data-tone="error" d={outline(3, (node) => node.severity === "error" || !!node.tag?.alarming)} />
      </>
    );
  }, [layout, across, down, selected]);

  function panTo(event: PointerEvent<SVGSVGElement>): void {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const centred = {
      x: frame.width / 2 - ((event.clientX - left) / across) * zoom,
      y: frame.height / 2 - ((event.clientY - top) / down) * zoom,
      zoom,
    };
    void flow.setViewport(clamp(centred, layout, frame));
  }

  return (
    <svg
      className="minimap"
      width={MINIMAP_WIDTH}
      aria-label="Minimap"
      onPointerDown={panTo}
      onPointerMove={panTo}
    >
      {marks}
      <rect
        x={(-x / zoom) * across + 0.5}
        y={(-y / zoom) * down + 0.5}
        width={Math.min(layout.width, frame.width / zoom) * across - 1}
        height={Math.max(6, Math.min(layout.height, frame.height / zoom) * down - 1)}
        rx={2}
      />
    </svg>
  );
}
