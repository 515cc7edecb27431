import "@xyflow/react/dist/base.css";
import { ReactFlowProvider } from "@xyflow/react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import type { LayoutNode } from "../../report/layout-types.ts";
import { layoutReport } from "../../report/layout.ts";
import type { Report } from "../../report/types.ts";
import type { Selection } from "../store/focus-slice.ts";
import { selectedObjectIds } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { fillingCardWidth } from "./camera.ts";
import { type Filter, NO_FILTER, filterOptions } from "./filter.ts";
import { StepHeadings } from "./headings.tsx";
import { momentsOf, tenseOf } from "./moments.ts";
import { Player } from "./player.tsx";
import { firstProblem, selectedNodes, selectionOf, withContext } from "./subject.ts";
import { Swimlane } from "./swimlane.tsx";
import { Legend, Toolbar, ZoomButtons } from "./toolbar.tsx";
import type { Aim } from "./use-camera.ts";
import { useSize } from "./use-size.ts";
import "./order.css";
import "./cards.css";
import "./player.css";

export default function OrderView(): ReactNode {
  const report = useStore((state) => state.report);
  return report && <OrderOf report={report} />;
}

export function OrderOf({ report }: { report: Report }): ReactNode {
  // Another chart or operation starts afresh; other values keep the folds, the filter and the viewport.
  return (
    <ReactFlowProvider key={`${report.chart.name} ${report.scenario.operation}`}>
      <Order report={report} />
    </ReactFlowProvider>
  );
}

function Order({ report }: { report: Report }): ReactNode {
  const selection = useStore((state) => state.selection);
  const select = useStore((state) => state.select);

  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const [filter, setFilter] = useState(NO_FILTER);
  const [at, setAt] = useState<number>();
  const [clicked, setClicked] = useState<Selection>();
  const canvas = useRef<HTMLDivElement>(null);
  const size = useSize(canvas);
  const [cardWidth, setCardWidth] = useState<number>();

  const options = useMemo(() => filterOptions(report, filter), [report, filter]);
  const layout = useMemo(
    () => layoutReport(report, opened, { ...options, cardWidth }),
    [report, opened, options, cardWidth],
  );
  // Chosen once, so that cards do not move when a value changes or a pane opens.
  if (size && !cardWidth) setCardWidth(fillingCardWidth(layout, size));
  const moments = useMemo(() => momentsOf(report), [report]);
  const moment = at === undefined ? undefined : moments[at];
  const chosen = useMemo(() => selectedNodes(report, layout, selection), [report, layout, selection]);
  const selected = useMemo(() => new Set(chosen.map(({ id }) => id)), [chosen]);

  // A new selection lifts a filter that hides it. Its folds open, also when a filter goes; the user may close them again.
  const [revealed, setRevealed] = useState<{ selection?: Selection; filter: Filter }>({ filter });
  if (selection !== revealed.selection || filter !== revealed.filter) {
    setRevealed({ selection, filter });
    const ids = selectedObjectIds(report, selection);
    const folds = ids.length === 1 ? layout.foldsOf.get(ids[0] ?? "") : undefined;
    if (folds?.some((fold) => !opened.has(fold))) setOpened(new Set([...opened, ...folds]));
    if (selection && selection !== revealed.selection) {
      setAt(undefined);
      if (ids.length > 0 && !ids.some((id) => layout.nodeOf.has(id))) setFilter(NO_FILTER);
    }
  }

  const aim = useMemo((): Aim => {
    if (moment)
      return {
        key: `moment ${at}`,
        how: "nudge",
        nodes: layout.nodes.filter((node) => tenseOf(node, moment) === "now"),
      };
    const subject = selection ?? firstProblem(report);
    const nodes = selection ? chosen : selectedNodes(report, layout, subject);
    const key = JSON.stringify([subject, !selection, filter]);
    if (options.shows && nodes.every(({ type }) => type === "gate"))
      return { key, how: "centre", nodes: layout.nodes.filter(({ type }) => type !== "gate") };
    // Letting go of a selection is no reason to look elsewhere.
    if (!selection && clicked) return { key, how: "nudge", nodes: [] };
    return {
      key,
      how: selection && selection === clicked ? "nudge" : "centre",
      nodes: withContext(nodes, layout),
    };
  }, [report, layout, selection, chosen, clicked, moment, at, filter, options]);

  function pick(node: LayoutNode | undefined): void {
    if (node?.type === "fold") {
      setOpened(new Set(node.open ? [...opened].filter((id) => id !== node.id) : [...opened, node.id]));
      return;
    }
    const next = node && selectionOf(node, report);
    setClicked(next ?? selection);
    if (node?.type === "gate" && !next) setAt(moments.findIndex(({ step }) => step === node.step));
    select(next);
  }

  function selectNextMatch(direction: 1 | -1): void {
    const ids = report.objects.filter(options.shows ?? (() => false)).map(({ id }) => id);
    const index = selection?.kind === "object" ? ids.indexOf(selection.id) : -1;
    const id = ids.at(index < 0 ? Math.min(0, direction) : (index + direction) % ids.length);
    if (id) select({ kind: "object", id });
  }

  return (
    <div className="order">
      <Toolbar
        report={report}
        filter={filter}
        matchCount={options.shows && layout.nodeOf.size}
        onFilter={setFilter}
        onNextMatch={selectNextMatch}
        onFoldAll={layout.nodes.some(({ open }) => open) ? () => setOpened(new Set()) : undefined}
      />
      <StepHeadings columns={layout.columns} currentStep={moment?.step} />
      <div className="order-canvas" ref={canvas}>
        {size && (
          <Swimlane
            layout={layout}
            size={size}

            aim={aim}
            selected={selected}
            moment={moment}
            onPick={pick}
          />
        )}
      </div>
      <Player report={report} columns={layout.columns} moments={moments} at={at} onGo={setAt}>
        <Legend layout={layout} />
        <ZoomButtons />
      </Player>
    </div>
  );
}
