import "@xyflow/react/dist/base.css";
import { ReactFlow, useReactFlow } from "@xyflow/react";
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { Layout, LayoutNode, Size } from "../../graph/types.ts";
import { Backdrop } from "./backdrop.tsx";
import { LEAST_ZOOM, showing } from "./camera.ts";
import { CardNode, type CardNodeType, type Emphasis } from "./card-node.tsx";
import { nodeDescriber } from "./describe-node.ts";
import { neighbour } from "./neighbour.ts";
import { type Aim, useCamera } from "./use-camera.ts";
import { useSize } from "./use-size.ts";
import "./canvas.css";
import "./cards.css";

const NODE_TYPES = { card: CardNode };

interface Props {
  label: string;
  layout: Layout;
  /** The layout's size with no group open. */
  closed: Size;
  aim: Aim;
  /** By node id. */
  emphasis: ReadonlyMap<string, Emphasis>;
  currentColumn?: string;
  /** It is part of a page that scrolls, and leaves the wheel to that. */
  still?: boolean;
  onPick(node: LayoutNode | undefined): void;
  /** The pointer or the keyboard has come to a card, or left it. */
  onPoint?(node: LayoutNode | undefined): void;
}

/** Draws any layout, to fill its parent. It needs a `ReactFlowProvider` around it. */
export function Canvas(props: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const frame = useSize(element);
  return (
    <div className="graph" ref={element}>
      {frame && <Flow {...props} frame={frame} />}
    </div>
  );
}

function Flow({
  label,
  layout,
  closed,
  aim,
  emphasis,
  currentColumn,
  still,
  onPick,
  onPoint,
  frame,
}: Props & { frame: Size }): ReactNode {
  const flow = useReactFlow();
  const { opening, extent } = useCamera(layout, closed, frame, aim);
  const root = useRef<HTMLDivElement>(null);
  const [activeId, setActiveId] = useState<string>();
  const active =
    layout.nodes.find(({ id }) => id === activeId) ??
    layout.nodes.find(({ trouble }) => trouble) ??
    layout.nodes[0];
  const describe = useMemo(() => nodeDescriber(layout), [layout]);

  const nodes = useMemo(
    () =>
      layout.nodes.map((node): CardNodeType => {
        const { id, x, y, width, height } = node;
        return {
          id,
          type: "card",
          position: { x, y },
          width,
          height,
          measured: { width, height },
          data: { node, description: describe(node), emphasis: emphasis.get(id), active: node === active },
          domAttributes: { "aria-roledescription": undefined },
        };
      }),
    [layout, active, emphasis, describe],
  );

  const nodeAt = (target: EventTarget): LayoutNode | undefined =>
    layout.nodes.find(({ id }) => target instanceof HTMLElement && id === target.dataset.node);

  function onKeyDown(event: KeyboardEvent): void {
    const from = nodeAt(event.target);
    if (!from) return;
    // Escape leads out of an open group, once there is no selection for it to close.
    const backsOut = event.key === "Escape" && (from.members || emphasis.get(from.id) !== "chosen");
    const group = backsOut
      ? layout.nodes.find(({ id }) => id === (from.open ? from.id : from.parent))
      : undefined;
    const next = group ?? neighbour(layout.nodes, from, event.key);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    root.current
      ?.querySelector<HTMLElement>(`[data-node="${CSS.escape(next.id)}"]`)
      ?.focus({ preventScroll: true });
    if (group) onPick(group);
  }

  return (
    <ReactFlow
      ref={root}
      aria-label={`${label}. Arrow keys move between cards; Enter opens one.`}
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      defaultViewport={opening}
      translateExtent={extent}
      minZoom={LEAST_ZOOM}
      maxZoom={2.5}
      panOnScroll={!still}
      zoomOnScroll={false}
      preventScrolling={!still}
      panOnScrollSpeed={1}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      paneDragThreshold={4}
      onNodeClick={(_, { data }) => onPick(data.node)}
      onPaneClick={() => onPick(undefined)}
      onNodeMouseEnter={(_, { data }) => onPoint?.(data.node)}
      onNodeMouseLeave={() => onPoint?.(undefined)}
      onBlur={() => onPoint?.(undefined)}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => {
        const node = nodeAt(target);
        if (!node) return;
        setActiveId(node.id);
        if (!target.matches(":focus-visible")) return;
        onPoint?.(node);
        void flow.setViewport(showing([node], flow.getViewport(), frame));
      }}
    >
      <Backdrop layout={layout} emphasis={emphasis} currentColumn={currentColumn} />
    </ReactFlow>
  );
}
