import { ViewportPortal } from "@xyflow/react";
import { type CSSProperties, type ReactNode, memo } from "react";
import { HEADER_HEIGHT, LANE_INDENT, hasCards } from "../../graph/layout/layout.ts";
import { arrowPath, edgePath } from "../../graph/layout/route.ts";
import { isBar } from "../../graph/layout/stacks.ts";
import type { Box, Layout, LayoutEdge } from "../../graph/types.ts";
import type { Emphasis } from "./card-node.tsx";

interface Props {
  layout: Layout;
  /** By node id. */
  emphasis: ReadonlyMap<string, Emphasis>;
  currentColumn: string | undefined;
}

const placed = ({ x, y, width, height }: Box): CSSProperties => ({ left: x, top: y, width, height });

/** All that lies under the cards: lanes, columns and edges. */
export const Backdrop = memo(function Backdrop({ layout, emphasis, currentColumn }: Props): ReactNode {
  const { lanes, columns, nodes, edges, width, height } = layout;
  const sorts = new Map(nodes.map(({ id, sort }) => [id, sort]));
  const namesWidth = (columns[0]?.x ?? 0) - 4;
  const emphasisOf = ({ from, to }: LayoutEdge): Emphasis | undefined => {
    const ends = [emphasis.get(from), emphasis.get(to)];
    // In a stack, two neighbours of one card may be linked too, and that is not its story.
    const isBeside = lanes.length === 0 && ends.every((end) => end === "related");
    return ends.includes("aside") || isBeside ? "aside" : ends.includes("related") ? "related" : undefined;
  };
  const weight = (edge: LayoutEdge): number =>
    Number(emphasisOf(edge) !== "aside") + Number(!edge.faint) + 2 * Number(edge.broken);
  return (
    <ViewportPortal>
      <div className="graph-backdrop" style={{ "--header": `${HEADER_HEIGHT}px` } as CSSProperties}>
        <ul className="graph-lanes" aria-label="Lanes">
          {lanes.map((lane) => (
            <li
              key={lane.id}
              style={placed(lane)}
              data-muted={lane.muted}
              data-nested={lane.depth > 0 || undefined}
              data-empty={!hasCards(lane) || undefined}
            >
              <p
                style={{
                  paddingLeft: 10 + lane.depth * LANE_INDENT,
                  width: hasCards(lane) ? namesWidth : width,
                }}
              >
                <strong>{lane.title}</strong> <span>{lane.note}</span>
              </p>
            </li>
          ))}
        </ul>
        <ol className="graph-columns" aria-label={lanes.length > 0 ? "Steps" : "Stages"}>
          {columns.map((column) => (
            <li
              key={column.id}
              style={placed(column)}
              data-bar={isBar(column) || undefined}
              data-status={column.status}
              aria-current={column.id === currentColumn ? "step" : undefined}
            >
              <p>
                <strong>{column.label}</strong>{" "}
                <span className={isBar(column) ? "visually-hidden" : undefined}>{column.note}</span>
              </p>
            </li>
          ))}
        </ol>
        <svg width={width} height={height} aria-hidden>
          {edges
            .toSorted((a, b) => weight(a) - weight(b))
            .map((edge) => (
              <g
                key={`${edge.from} > ${edge.to}`}
                className="graph-edge"
                data-sort={edge.sort ?? sorts.get(edge.from)}
                data-broken={edge.broken || undefined}
                data-faint={edge.faint || undefined}
                data-emphasis={emphasisOf(edge)}
              >
                <path d={edgePath(edge.points)} />
                <path d={arrowPath(edge.points)} />
                {edge.labelAt && <text {...edge.labelAt}>{edge.label}</text>}
              </g>
            ))}
        </svg>
      </div>
    </ViewportPortal>
  );
});
