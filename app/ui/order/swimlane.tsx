import { ReactFlow, useReactFlow, useViewportStore } from "@xyflow/react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Layout, LayoutNode } from "../../report/layout-types.ts";
import { Backdrop } from "./backdrop.tsx";
import { type Size, frameIn, nudgeTo } from "./camera.ts";
import { CardNode, type CardNodeType } from "./card-node.tsx";
import { nodeDescriber } from "./describe-node.ts";
import { LaneHeadings } from "./headings.tsx";
import { Minimap } from "./minimap.tsx";
import { type Moment, tenseOf } from "./moments.ts";
import { neighbour } from "./neighbour.ts";
import { type Aim, useCamera } from "./use-camera.ts";

const NODE_TYPES = { card: CardNode };
/** Cards are mounted by bands of this height: those in sight, and one more each way. */
const BAND = 200;

interface Props {
  layout: Layout;
  size: Size;

  aim: Aim;
  selected: ReadonlySet<string>;
  moment: Moment | undefined;
  onPick(node: LayoutNode | undefined): void;
}

export function Swimlane({ layout, size, aim, selected, moment, onPick }: Props): ReactNode {
  const { width: frameWidth, height: frameHeight } = frameIn(size, layout);
  const frame = useMemo(() => ({ width: frameWidth, height: frameHeight }), [frameWidth, frameHeight]);
  const flow = useReactFlow();
  const opening = useCamera(layout, frame, aim);
  const show = (node: LayoutNode): void =>
    void flow.setViewport(nudgeTo(node, flow.getViewport(), layout, frame));
  const zoom = useViewportStore(({ transform }) => transform[2]);
  const band = useViewportStore(({ transform }) => Math.floor(-transform[1] / transform[2] / BAND));

  const root = useRef<HTMLDivElement>(null);
  const [activeId, setActiveId] = useState<string>();
  const active = layout.nodes.find(({ id }) => id === activeId) ?? aim.nodes[0] ?? layout.nodes[0];
  const describe = useMemo(() => nodeDescriber(layout), [layout]);

  // Not onlyRenderVisibleElements: that would take the focused card away, and React Flow would still hold them all.
  const nodes = useMemo(() => {
    const [top, bottom] = [(band - 1) * BAND, (band + 2) * BAND + frame.height / zoom];
    return layout.nodes
      .filter((node) => node === active || (node.y >= top && node.y <= bottom))
      .map((node): CardNodeType => {
        const { id, x, y, width, height } = node;
        const tense = moment && tenseOf(node, moment);
        const data = {
          node,
          description: describe(node),
          selected: selected.has(id),
          active: node === active,
          tense,
        };
        const domAttributes = { "aria-roledescription": undefined };
        return {
          id,
          type: "card",
          position: { x, y },
          width,
          height,
          measured: { width, height },
          data,
          domAttributes,
        };
      });
  }, [layout, band, frame, zoom, active, selected, moment, describe]);

  // A mounted card takes the focus at once, before the next key. React Flow mounts a new one a moment after it is given.
  const wantsFocus = useRef(false);
  useEffect(() => {
    if (!wantsFocus.current || !activeId) return undefined;
    const selector = `.order-card[data-node="${CSS.escape(activeId)}"]`;
    const focus = (): void =>
      root.current?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
    focus();
    wantsFocus.current = false;
    const request = requestAnimationFrame(focus);
    return () => cancelAnimationFrame(request);
  }, [activeId]);

  function onKeyDown(event: KeyboardEvent): void {
    const next = active && neighbour(layout.nodes, active, event.key);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    wantsFocus.current = true;
    setActiveId(next.id);
    show(next);
  }

  return (
    <>
      <ReactFlow
        ref={root}
        aria-label="Order graph. Arrow keys move between cards; Enter opens one."

        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={opening}
        translateExtent={[
          [0, 0],
          [Math.max(layout.width, frame.width / zoom), Math.max(layout.height, frame.height / zoom)],
        ]}
        minZoom={0.5}
        maxZoom={1.75}
        panOnScroll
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
        onNodeClick={(_, { data: { node } }) => {
          setActiveId(node.id);
          onPick(node);
        }}
        onPaneClick={() => onPick(undefined)}

        onKeyDown={onKeyDown}
        onFocus={({ target }) => active && target.matches(".order-card:focus-visible") && show(active)}
      >
        <Backdrop layout={layout} lit={selected} currentStep={moment?.step} />
        <LaneHeadings lanes={layout.lanes} height={frame.height} />
      </ReactFlow>
      {frame.width < size.width && <Minimap layout={layout} frame={frame} selected={selected} />}
    </>
  );
}
