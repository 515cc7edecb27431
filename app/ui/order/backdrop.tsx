import { ViewportPortal } from "@xyflow/react";
import { type ReactNode, memo } from "react";
import { edgePath } from "../../report/layout-edges.ts";
import type { Layout, LayoutEdge } from "../../report/layout-types.ts";
import { LANE_STRIP } from "../../report/layout.ts";

/** Far enough for bands to run off the edge of any screen. */
const BEYOND = 8000;
const MOST_LIT_EDGES = 60;

interface Props {
  layout: Layout;
  /** The nodes whose edges stand out. */
  lit: ReadonlySet<string>;
  currentStep: number | undefined;
}

/** All that lies under the cards: columns, lanes, gates and edges. */
export const Backdrop = memo(function Backdrop({ layout, lit, currentStep }: Props): ReactNode {
  const { height } = layout;
  const litEdges = new Set(
    layout.edges.filter(({ from, to }) => lit.has(from) || lit.has(to)).slice(0, MOST_LIT_EDGES),
  );
  const weight = (edge: LayoutEdge): number => Number(litEdges.has(edge)) + 2 * Number(edge.broken);
  const edges = layout.edges
    .filter((edge) => !edge.quiet || litEdges.has(edge))
    .sort((a, b) => weight(a) - weight(b));
  return (
    <ViewportPortal>
      <svg className="order-backdrop" width={layout.width} height={layout.height} aria-hidden>
        <pattern id="order-hatch" width={8} height={8} patternUnits="userSpaceOnUse">
          <path d="M-1 9L9 -1M-1 1L1 -1M7 9L9 7" />
        </pattern>
        {layout.columns.map(({ step, x, width, status }) => (
          <g
            key={step}
            className="order-column"
            data-status={status}
            data-current={step === currentStep || undefined}
          >
            <rect x={x} width={width} height={height} />
            <path d={`M${x + width - 0.5} 0V${height}`} />
          </g>
        ))}
        {layout.columns
          .filter((column) => column.gate)
          .map(({ step, x, width, status }) => (
            <path
              key={step}
              className="order-gate"
              data-status={status}
              d={`M${x + width / 2} 0V${height}`}
            />
          ))}
        {layout.lanes.map(({ id, y }) => (
          <rect
            key={id}
            className="order-strip"
            y={y - 0.5}
            x={-1}
            width={layout.width + BEYOND}
            height={LANE_STRIP}
          />
        ))}
        <path className="order-strip" d={`M0 ${height - 0.5}H${layout.width + BEYOND}`} />
        {edges.map((edge) => (
          <Edge key={edge.id} edge={edge} lit={litEdges.has(edge)} />
        ))}
      </svg>
    </ViewportPortal>
  );
});

function Edge({ edge: { points, broken }, lit }: { edge: LayoutEdge; lit: boolean }): ReactNode {
  const [before, end] = points.slice(-2);
  if (!before || !end) return null;
  const back = Math.sign(before.x - end.x) * 6;
  return (
    <g className="order-edge" data-broken={broken || undefined} data-lit={lit || undefined}>
      <path d={edgePath(points)} />
      <polygon points={`${end.x},${end.y} ${end.x + back},${end.y - 3.5} ${end.x + back},${end.y + 3.5}`} />
    </g>
  );
}
