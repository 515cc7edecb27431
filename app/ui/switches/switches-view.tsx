import { Play, RotateCw, Square, ToggleRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { counted } from "../../report/counted.ts";
import type { Exploration } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Sheet } from "../controls/sheet.tsx";
import { useStore } from "../store/store.ts";
import type { Sweep } from "../store/sweep-slice.ts";
import { LeftOut, Untried } from "./not-tried.tsx";
import { Found, Tried } from "./sweep-results.tsx";
import "./switches.css";

const PURPOSE =
  "A sweep flips each switch that the templates and dependencies test, to find the problems that these values hide.";

export default function SwitchesView(): ReactNode {
  const report = useStore((state) => state.report);
  const live = useStore((state) => state.live);
  const sweep = useStore((state) => state.sweep);
  const runSweep = useStore((state) => state.runSweep);
  const continueSweep = useStore((state) => state.continueSweep);
  const cancelSweep = useStore((state) => state.cancelSweep);

  // Opening the view is the request. After a later change of the scenario, the user asks again.
  useEffect(() => {
    const now = useStore.getState();
    if (now.live && now.sweep.status === "idle") now.runSweep();
  }, []);

  if (!report) return null;
  const exploration = live ? sweep.exploration : report.exploration;
  const findings = live ? sweep.findings : report.findings.filter(({ when }) => when);
  const running = sweep.status === "running";
  const { tried = [], untried = [], leftOut = [] } = exploration ?? {};

  if (live ? sweep.status === "idle" : !exploration && findings.length === 0) {
    const start = (
      <Button variant="primary" icon={Play} disabled={!live} onClick={runSweep}>
        Sweep the switches
      </Button>
    );
    return (
      <EmptyState icon={ToggleRight} title="What if we switch that on?" action={start}>
        {PURPOSE} {!live && "This shared report has no sweep: drop the chart to run one."}
      </EmptyState>
    );
  }

  const bar = (
    <>
      {running ? (
        <>
          <progress
            className="switch-progress"
            aria-label="Sweep"
            max={sweep.total || 1}
            value={sweep.total ? sweep.done : undefined}
          />
          <span className="switch-count">
            {sweep.total ? `${sweep.done} of ${sweep.total}` : "Finding switches…"}
          </span>
        </>
      ) : null}
      <output className={running ? "visually-hidden" : "sheet-summary"}>
        {running ? "Sweeping" : summarise(sweep, exploration)}
        {!live && (
          <span className="muted"> This is a shared report: drop the chart to visit these scenarios.</span>
        )}
      </output>
      {live && !running && untried.length > 0 && (
        <Button variant="primary" icon={Play} onClick={continueSweep}>
          Try the rest
        </Button>
      )}
      {live && (
        <Button icon={running ? Square : RotateCw} onClick={running ? cancelSweep : runSweep}>
          {running ? "Cancel" : "Sweep again"}
        </Button>
      )}
    </>
  );
  const reason =
    sweep.status === "cancelled"
      ? "The sweep was cancelled before it got to them."
      : exploration?.outOfTime
        ? `The sweep paused after ${counted(exploration.outOfTime, "second")}.`
        : `A sweep pauses after ${exploration?.budget} scenarios.`;
  return (
    <Sheet label="Sweep results" bar={bar}>
      {!running && <Untried untried={untried} reason={reason} />}
      <Found findings={findings} tried={tried} running={running} />
      <Tried tried={tried} findings={findings} />
      <LeftOut leftOut={leftOut} />
      <p className="sheet-note muted">
        {PURPOSE} It flips one at a time, with the switches that enclose it; it tries no other combinations,
        and no strings or lists.
      </p>
    </Sheet>
  );
}

function summarise({ status }: Sweep, exploration: Exploration | undefined): string {
  if (!exploration) return status === "cancelled" ? "Cancelled before any switch was tried." : "";
  const tried = exploration.tried.length;
  const total = tried + exploration.untried.length;
  if (total === 0) return "Found no on-or-off values to flip.";
  if (tried === total) return tried === 1 ? "Tried the only switch." : `Tried all ${tried} switches.`;
  return `${status === "cancelled" ? "Cancelled after" : "Tried"} ${tried} of ${total} switches.`;
}
