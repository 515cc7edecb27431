// The names of steps and lanes. They follow the viewport, but stay in sight and keep their size.
import { useViewport } from "@xyflow/react";
import { CornerDownRight, Globe, Package } from "lucide-react";
import type { ReactNode } from "react";
import type { Column, Lane } from "../../report/layout-types.ts";
import { LANE_STRIP } from "../../report/layout.ts";

const INDENT = 14;
/** The least of a column that its name slides into, as the rest goes out of sight. */
const NAME_WIDTH = 120;

export function StepHeadings({
  columns,
  currentStep,
}: {
  columns: Column[];
  currentStep?: number;
}): ReactNode {
  const { x, zoom } = useViewport();
  return (
    <ol className="order-steps" aria-label="Steps">
      {columns.map((column) => {
        const [left, width] = [x + column.x * zoom, column.width * zoom];
        const hidden = Math.max(0, Math.min(-left, width - NAME_WIDTH));
        return (
          <li
            key={column.step}
            data-status={column.status}
            data-narrow={column.width < NAME_WIDTH || undefined}
            aria-current={column.step === currentStep ? "step" : undefined}
            style={{ left: left + hidden, width: width - hidden }}
          >
            <strong>{column.title}</strong> <span>{column.note}</span>
          </li>
        );
      })}
    </ol>
  );
}

export function LaneHeadings({ lanes, height }: { lanes: Lane[]; height: number }): ReactNode {
  const { y, zoom } = useViewport();
  const strip = LANE_STRIP * zoom;
  return (
    <ul className="order-lanes" aria-label="Lanes">
      {lanes.map((lane) => {
        const [top, bottom] = [y + lane.y * zoom, y + (lane.y + lane.height) * zoom];
        if (bottom < 0 || top > height) return null;
        const Icon = lane.depth > 0 ? CornerDownRight : lane.id.startsWith("/") ? Globe : Package;
        return (
          <li
            key={lane.id}
            data-off={!lane.enabled || undefined}
            data-stuck={top < 0 || undefined}
            style={{ top: Math.min(Math.max(top, 0), bottom - strip), height: strip }}
          >
            <span style={{ paddingLeft: 12 + Math.max(0, lane.depth - 1) * INDENT }}>
              <Icon size={12} aria-hidden />
              <strong>{lane.title}</strong> {lane.note}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
