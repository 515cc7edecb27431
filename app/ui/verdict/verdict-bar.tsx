import type { ReactNode } from "react";
import { counted } from "../../report/counted.ts";
import { toneOf } from "../../report/tone.ts";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { listOf } from "../controls/list-of.ts";
import { VerdictIcon } from "../controls/verdict-icon.tsx";
import { RepairBar } from "../repair/repair-bar.tsx";
import { Changes, IgnoredFlags } from "../scenario/changes.tsx";
import { isWorking } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ownFindingCounts } from "./finding-counts.ts";
import { OtherVerdicts } from "./other-verdicts.tsx";
import "./verdict.css";

/** The empty page's button is gone, so the keyboard and a screen reader go on from the verdict. */
function takeLostFocus(heading: HTMLElement | null): void {
  // A frame later, since focusing forces a layout.
  requestAnimationFrame(
    () => document.activeElement === document.body && heading?.focus({ preventScroll: true }),
  );
}

export function VerdictBar({ report }: { report: Report }): ReactNode {
  const working = useStore(isWorking);
  const live = useStore((state) => state.live);
  const isExample = useStore((state) => state.live && state.work.example !== undefined);
  const { showView, closeChart, changeWork } = useStore.getState();
  const { outcome } = report;
  return (
    <>
      <section className="verdict" aria-label="Verdict" aria-busy={working} data-tone={toneOf(outcome)}>
        <VerdictIcon outcome={outcome} size={22} />
        <div className="verdict-text">
          <h1 ref={takeLostFocus} tabIndex={-1} aria-live="polite">
            {outcome.headline}
          </h1>
          <div className="verdict-facts">
            {!report.stack && <OtherVerdicts report={report} />}
            <span>{ownFindingCounts(report.findings)}</span>
            {report.stack && report.unchecked && (
              <button type="button" className="link" onClick={() => showView("charts")}>
                {report.stack.missingCharts.length > 0
                  ? `Add ${counted(report.stack.missingCharts.length, "missing chart")}`
                  : "Show what is not checked"}
              </button>
            )}
            {!report.stack &&
              report.unchecked?.map(({ what, why, assumable }) => (
                <span key={what}>
                  {why}{" "}
                  {live && assumable && (
                    <button type="button" className="link" onClick={() => changeWork({ assumesJobs: true })}>
                      Assume it
                    </button>
                  )}
                </span>
              ))}
            {report.assumptions.length > 0 && (
              <span>
                Assumes {listOf(report.assumptions)}{" "}
                {live && (
                  <button type="button" className="link" onClick={() => showView("cluster")}>
                    Change
                  </button>
                )}
              </span>
            )}
            {live && <Changes />}
            {live && <IgnoredFlags />}
          </div>
        </div>
        {isExample && <Button onClick={closeChart}>Other examples</Button>}
      </section>
      <RepairBar report={report} />
    </>
  );
}
