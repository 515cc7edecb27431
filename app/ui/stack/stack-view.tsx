import { ReactFlowProvider } from "@xyflow/react";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Report, StackSummary } from "../../report/types.ts";
import { SearchField } from "../controls/search-field.tsx";
import { PHONE_WIDTH } from "../graph/camera.ts";
import { Canvas } from "../graph/canvas.tsx";
import { Outline } from "../graph/outline.tsx";
import { useSize } from "../graph/use-size.ts";
import { ZoomButtons } from "../order/toolbar.tsx";
import { partIn } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { Legend } from "./legend.tsx";
import { PartView } from "./part-view.tsx";
import { useStackPicture } from "./use-stack-picture.ts";
import "./stack.css";

/** The whole stack, or the part that is open. */
export function StackView(): ReactNode {
  const report = useStore((state) => state.report);
  const opened = useStore((state) => state.part);
  const part = report && partIn(report, opened);
  const [left, setLeft] = useState<string>();
  if (part && left !== part.name) setLeft(part.name);
  if (!report?.stack) return null;
  if (part) return <PartView key={part.name} stack={report.stack} part={part} chart={opened?.chart ?? 0} />;
  return (
    <ReactFlowProvider key={`${report.chart.name} ${report.chart.version}`}>
      <Whole report={report} stack={report.stack} left={left} />
    </ReactFlowProvider>
  );
}

/** `left` is the part that was open last: the keyboard goes on from its card. */
function Whole({ report, stack, left }: { report: Report; stack: StackSummary; left?: string }): ReactNode {
  const findingId = useStore(({ selection }) => selection?.id);
  const openPart = useStore((state) => state.openPart);
  const [query, setQuery] = useState("");
  const { matches, aim, ...picture } = useStackPicture(report, stack, { findingId, query });
  const root = useRef<HTMLDivElement>(null);
  const isPhone = (useSize(root)?.width ?? Infinity) < PHONE_WIDTH;
  // Fit holds until there is something else to look at.
  const [fit, setFit] = useState({ after: "", count: 0 });
  if (fit.after && fit.after !== aim.key) setFit({ ...fit, after: "" });

  useEffect(() => {
    if (left === undefined) return undefined;
    // The cards are drawn once the canvas has been measured.
    const timer = setTimeout(() => {
      const cards = root.current?.querySelectorAll<HTMLElement>(`[data-node="${CSS.escape(left)}"]`) ?? [];
      if (document.activeElement === document.body) [...cards].at(-1)?.focus({ preventScroll: !isPhone });
    }, 50);
    return () => clearTimeout(timer);
  }, [left, isPhone]);

  return (
    <div className="order" ref={root}>
      <div className="stack-bar">
        <label className="order-search">
          <Search size={13} aria-hidden />
          <SearchField
            label="Find a release"
            placeholder="Find a release or chart"

            value={query}
            onQuery={setQuery}
            onKeyDown={({ key }) => key === "Enter" && matches[0] && openPart(matches[0].id)}
          />
        </label>
        <output className="muted">{query.trim() && `${matches.length} of ${stack.parts.length}`}</output>
        <Legend layout={picture.layout} stack={stack} />
        <ZoomButtons onFit={() => setFit({ after: aim.key, count: fit.count + 1 })} />
      </div>
      <Canvas
        label="Stack"
        {...picture}
        aim={fit.after ? { key: `fit ${fit.count}`, at: "whole" } : aim}
        onPick={(node) => node && openPart(node.id)}
      />
      {isPhone && <Outline {...picture} onPick={({ id }) => openPart(id)} />}
    </div>
  );
}
