import { ArrowLeft, ArrowRight, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useShallow } from "zustand/shallow";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { useModal } from "../controls/dialog.tsx";
import { draftOf } from "../store/draft.ts";
import { useStore } from "../store/store.ts";
import { Decision, DECISION_NAMES, toggleDecision } from "./decision.tsx";
import { MinutesSlide } from "./minutes-slide.tsx";
import { FindingSlide, VerdictSlide } from "./slides.tsx";
import "./present.css";

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  PageUp: -1,
  Home: -Infinity,
  ArrowRight: 1,
  PageDown: 1,
  End: Infinity,
};

/** The verdict, a slide for each finding, and the minutes. */
export function Present({ report }: { report: Report }): ReactNode {
  const dialog = useModal();
  const { present, select } = useStore.getState();
  const findings = useStore(useShallow((state) => draftOf(report, state).report.findings));
  // A sweep may add findings meanwhile, so the minutes are the last slide and not a numbered one.
  const [place, setPlace] = useState(0);
  const last = findings.length + 1;
  const slide = Math.min(place, last);
  const finding = findings[slide - 1];

  function go(wanted: number): void {
    const to = Math.min(Math.max(wanted, 0), last);
    setPlace(to === last ? Infinity : to);
    const id = findings[to - 1]?.id;
    if (id) select({ kind: "finding", id });
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof HTMLTextAreaElement) {
      if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
      event.preventDefault();
      return dialog.current?.querySelector<HTMLElement>(".slide")?.focus();
    }
    const step = STEPS[event.key];
    const letter = event.key.toLowerCase();
    const decision = DECISION_NAMES.find((name) => name.charAt(0) === letter);
    if (step) go(slide + step);
    else if (finding && decision) toggleDecision(finding.id, decision);
    else if (finding && letter === "n") dialog.current?.querySelector("textarea")?.focus();
    else return;
    event.preventDefault();
  });

  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  // A screen reader follows the focus to each new slide.
  useEffect(() => dialog.current?.querySelector<HTMLElement>(".slide")?.focus(), [dialog, place]);

  return (
    <dialog ref={dialog} className="present" aria-label="Presentation" onClose={() => present(false)}>
      <div className="present-bar">
        <p>
          <strong>{report.chart.name}</strong> <span className="muted">{report.chart.version}</span>
        </p>
        <Button
          variant="quiet"
          icon={ArrowLeft}
          aria-label="Previous slide"
          disabled={slide === 0}
          onClick={() => go(slide - 1)}
        />
        <span className="present-place muted">
          {finding ? `${slide} of ${findings.length}` : slide === 0 ? "Verdict" : "Minutes"}
        </span>
        <Button
          variant="quiet"
          icon={ArrowRight}
          aria-label="Next slide"
          disabled={slide === last}
          onClick={() => go(slide + 1)}
        />
        <Button
          variant="quiet"
          icon={X}
          aria-label="Stop presenting"
          onClick={() => dialog.current?.close()}
        />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it */}
      <div key={place} className="slide" tabIndex={0}>
        {slide === 0 && <VerdictSlide report={report} />}
        {finding && <FindingSlide finding={finding} report={report} />}
        {slide === last && <MinutesSlide report={report} findings={findings} />}
      </div>
      <div className="present-foot">
        {finding && <Decision findingId={finding.id} />}
        <p className="present-keys muted">
          <kbd>←</kbd> <kbd>→</kbd> move <kbd>F</kbd> fix <kbd>A</kbd> accept <kbd>L</kbd> later <kbd>N</kbd>{" "}
          note <kbd>Esc</kbd> leave
        </p>
      </div>
    </dialog>
  );
}
