import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import type { Report } from "../../report/types.ts";
import { deferred } from "../controls/deferred.tsx";
import { Splitter } from "../controls/splitter.tsx";
import { Present } from "../present/present.tsx";
import { shownReport } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { VerdictBar } from "../verdict/verdict-bar.tsx";
import { Boundary } from "./boundary.tsx";
import { SharedBanner } from "./shared-banner.tsx";
import { SidePanel } from "./side-panel.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Views } from "./views.tsx";
import "./workspace.css";

const ObjectDock = deferred(async () => (await import("../detail/object-dock.tsx")).ObjectDock);

export function Workspace({ report }: { report: Report }): ReactNode {
  const selection = useStore((state) => state.selection);
  const part = useStore((state) => state.part);
  const presenting = useStore((state) => state.presenting);
  const { name, version } = report.chart;
  const [dockPercent, setDockPercent] = useState<number>();

  useEffect(() => {
    // On a narrow screen the verdict comes first, whatever is selected.
    scrollTo(0, 0);
    document.title = `${name} ${version} · Stowage`;
    return () => {
      document.title = "Stowage";
    };
  }, [name, version]);

  return (
    <div className="workspace">
      <Toolbar report={report} />
      <main>
        <SharedBanner />
        <VerdictBar report={report} />
        <div
          className="panes"
          data-resized={dockPercent !== undefined || undefined}
          style={{ "--chosen-height": dockPercent && `${dockPercent}dvh` } as CSSProperties}
        >
          <SidePanel report={report} />
          <Views report={report} />
          <Boundary resetKey={selection}>
            {selection && selection.kind !== "finding" && (
              <div className="dock-place">
                <Splitter
                  label="Resize the detail"
                  edge="top"
                  percent={dockPercent}
                  onResize={setDockPercent}
                />
                <ObjectDock report={shownReport(report, part)} selection={selection} />
              </div>
            )}
          </Boundary>
        </div>
      </main>
      {presenting && <Present report={report} />}
    </div>
  );
}
