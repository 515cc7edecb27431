import { PanelLeftOpen } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { Report } from "../../report/types.ts";
import { Splitter } from "../controls/splitter.tsx";
import { FindingPane } from "../detail/finding-pane.tsx";
import { Findings } from "../findings/findings.tsx";
import { useStore } from "../store/store.ts";

/** The findings, over the selected one. With none to show it starts folded, and the graph has the room. */
export function SidePanel({ report }: { report: Report }): ReactNode {
  const swept = useStore((state) => state.sweep.findings.length);
  const finding = useStore(({ selection }) => (selection?.kind === "finding" ? selection : undefined));
  const [percent, setPercent] = useState<number>();
  // The user's choice holds until another finding is selected.
  const [choice, setChoice] = useState<{ folded: boolean; at: unknown }>();
  const chosen = choice && (!finding || finding === choice.at) ? choice.folded : undefined;
  const fold = (folded: boolean): void => setChoice({ folded, at: finding });

  if (chosen ?? report.findings.length + swept === 0) {
    return (
      <button type="button" className="side-rail" aria-expanded={false} onClick={() => fold(false)}>
        <PanelLeftOpen size={14} aria-hidden />
        Findings <span className="tab-count">{report.findings.filter(({ when }) => !when).length}</span>
      </button>
    );
  }
  return (
    <div className="side" style={{ "--chosen-width": percent && `${percent}vw` } as CSSProperties}>
      <Findings report={report} onFold={() => fold(true)} />
      <FindingPane report={report} />
      <Splitter label="Resize the findings" edge="right" percent={percent} onResize={setPercent} />
    </div>
  );
}
