import { ReactFlowProvider } from "@xyflow/react";
import { ChevronsDownUp, Eraser } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { overviewOf } from "../../graph/overview/overview.ts";
import type { LayoutNode } from "../../graph/types.ts";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { PHONE_WIDTH } from "../graph/camera.ts";
import { Canvas } from "../graph/canvas.tsx";
import { Outline } from "../graph/outline.tsx";
import type { Aim } from "../graph/use-camera.ts";
import { useSize } from "../graph/use-size.ts";
import { selectedObjectIds } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { NO_FILTER, filterTest } from "./filter.ts";
import { emphasisAt, momentsOf } from "./moments.ts";
import { Player } from "./player.tsx";
import { Toolbar, ZoomButtons } from "./toolbar.tsx";
import { useOverview } from "./use-overview.ts";
import { usePicture } from "./use-picture.ts";
import "./order.css";
import "./player.css";

/** Up to this many matches of a search each get a card. */
const MOST_SPELLED_OUT = 40;

export default function OrderView(): ReactNode {
  const report = useStore((state) => state.report);
  return report && <OrderOf report={report} />;
}

export function OrderOf({ report }: { report: Report }): ReactNode {
  // Another chart or operation starts afresh; other values keep the open groups, the filter and the viewport.
  return (
    <ReactFlowProvider key={`${report.chart.name} ${report.scenario.operation}`}>
      <Order report={report} />
    </ReactFlowProvider>
  );
}

function Order({ report }: { report: Report }): ReactNode {
  const selection = useStore((state) => state.selection);
  const select = useStore((state) => state.select);
  const [filter, setFilter] = useState(NO_FILTER);
  const [at, setAt] = useState<number>();
  const root = useRef<HTMLDivElement>(null);
  const isPhone = (useSize(root)?.width ?? Infinity) < PHONE_WIDTH;

  const { overview, clearMarks } = useOverview(report);
  const found = useMemo(() => {
    const shows = filterTest(report, filter);
    return (
      shows && {
        ids: report.objects.filter(shows).map(({ id }) => id),
        overview: overviewOf(report, { shows }),
      }
    );
  }, [report, filter]);
  const spelledOut = found && found.ids.length <= MOST_SPELLED_OUT;
  const picture = usePicture(report, found?.overview ?? overview, { selection, select, spelledOut });
  const { layout } = picture;

  // A new selection ends the play, and lifts a filter that hides it.
  const [seen, setSeen] = useState(selection);
  if (selection !== seen) {
    setSeen(selection);
    const ids = new Set(selectedObjectIds(report, selection));
    if (selection) setAt(undefined);
    if (ids.size > 0 && found && !found.ids.some((id) => ids.has(id))) setFilter(NO_FILTER);
  }

  const moments = useMemo(() => momentsOf(report), [report]);
  const played = useMemo(() => {
    if (at === undefined || !moments[at]) return undefined;
    const emphasis = emphasisAt(layout, moments, at);
    const aim = { key: `moment ${at}`, at: layout.nodes.filter(({ id }) => emphasis.get(id) === "now") };
    return { emphasis, aim, currentColumn: moments[at].column.id };
  }, [layout, moments, at]);

  // Fit holds until there is something else to look at.
  const [fit, setFit] = useState<{ after: string; aim: Aim; count: number }>();
  const { aim } = played ?? picture;
  if (fit && fit.after !== aim.key) setFit(undefined);
  function fitAll(): void {
    const count = (fit?.count ?? 0) + 1;
    setFit({ after: aim.key, count, aim: { key: `fit ${count}`, at: "whole" } });
  }

  function pick(node: LayoutNode | undefined): void {
    if (node?.sort === "gate" && node.findings.length === 0)
      setAt(moments.findIndex(({ column }) => column.id === node.column));
    picture.onPick(node);
  }

  function selectNextMatch(direction: 1 | -1): void {
    const ids = found?.ids ?? [];
    const index = selection?.kind === "object" ? ids.indexOf(selection.id) : -1;
    const id = ids.at(index < 0 ? Math.min(0, direction) : (index + direction) % ids.length);
    if (id) select({ kind: "object", id });
  }

  return (
    <div className="order" ref={root}>
      <Player report={report} moments={moments} at={at} onGo={setAt}>
        <Toolbar
          report={report}
          filter={filter}
          matchCount={found?.ids.length}
          onFilter={setFilter}
          onNextMatch={selectNextMatch}
        />
        {clearMarks && !found && (
          <Button
            variant="quiet"
            icon={Eraser}
            title="Stop marking what the last change did"
            onClick={clearMarks}
          >
            Clear marks
          </Button>
        )}
        {!spelledOut && layout.nodes.some(({ open }) => open) && (
          <Button icon={ChevronsDownUp} onClick={picture.closeAll}>
            Close all groups
          </Button>
        )}
        <ZoomButtons onFit={fitAll} />
      </Player>
      <Canvas label="Overview" {...picture} {...played} aim={fit?.aim ?? aim} onPick={pick} />
      {isPhone && <Outline layout={layout} emphasis={(played ?? picture).emphasis} onPick={pick} />}
    </div>
  );
}
