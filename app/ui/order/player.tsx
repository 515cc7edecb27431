import { Check, CircleDashed, Pause, Play, Plus, StepBack, StepForward, Trash2, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { kindCounts } from "../../graph/overview/names.ts";
import { deployerOf } from "../../report/deployers.ts";
import type { Report, ReportObject } from "../../report/types.ts";
import { Badge, type Tone } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { type KindState, type Moment, kindsAt } from "./moments.ts";

const BEAT_MS = 1300;
const MOST_KINDS = 14;
/** In the order shown: what has just changed, or stands in the way, comes first. */
const KIND_LOOKS: [KindState["state"], Tone, typeof Check][] = [
  ["just added", "accent", Plus],
  ["deleted", "error", Trash2],
  ["missing", "error", X],
  ["not yet", "neutral", CircleDashed],
  ["exists", "ok", Check],
];

interface Props {
  report: Report;
  moments: Moment[];
  /** Undefined while the player is closed. */
  at: number | undefined;
  onGo(at: number | undefined): void;
  /** Shown beside the buttons while the player is closed. */
  children: ReactNode;
}

export function Player({ report, moments, at, onGo, children }: Props): ReactNode {
  const [running, setRunning] = useState(false);
  const moment = at === undefined ? undefined : moments[at];
  const atEnd = moment?.status === "failed" || at === moments.length - 1;
  const playing = running && moment !== undefined && !atEnd;

  useEffect(() => {
    const timer = playing ? setTimeout(() => onGo((at ?? 0) + 1), BEAT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, at, onGo]);

  function go(next: number | undefined): void {
    setRunning(false);
    onGo(next === undefined ? next : Math.max(0, Math.min(next, moments.length - 1)));
  }

  function toggle(): void {
    setRunning(!playing);
    if (!moment || atEnd) onGo(0);
  }

  return (
    <section className="player" aria-label="Player">
      <div className="player-bar">
        <Button
          variant="quiet"
          icon={playing ? Pause : Play}
          onClick={toggle}
          disabled={moments.length === 0}
        >
          {playing ? "Pause" : `Play ${report.scenario.operation}`}
        </Button>
        <Button
          variant="quiet"
          icon={StepBack}
          aria-label="Previous step"
          disabled={!moment}
          onClick={() => go((at ?? 0) - 1)}
        />
        <Button
          variant="quiet"
          icon={StepForward}
          aria-label="Next step"
          onClick={() => go((at ?? -1) + 1)}
        />
        {moment ? (
          <>
            <input
              type="range"
              aria-label="Step"
              aria-valuetext={`${moment.column.label}: ${moment.text}`}
              max={moments.length - 1}
              value={at}
              onChange={({ target }) => go(target.valueAsNumber)}
            />
            <span className="muted player-count">
              {(at ?? 0) + 1} / {moments.length}
            </span>
            <Button variant="quiet" icon={X} aria-label="Close the player" onClick={() => go(undefined)} />
          </>
        ) : (
          children
        )}
      </div>
      {moment && (
        <div className="player-story">
          <output className="player-line">
            <strong>{moment.column.label}</strong>
            {moment.status === "failed" && <Badge tone="error">{deployerOf(report)} fails here</Badge>}
            {moment.status === "refused" && <Badge tone="error">Refused</Badge>}
            {moment.status === "unreached" && <Badge>Never reached; once mended:</Badge>}
            <span>{moment.text}</span>
          </output>
          {moment.status === "failed" && <code className="player-error">{report.outcome.message}</code>}
          {moment.status === "failed" && (
            <LeftBehind objects={report.objects.filter(({ leftBehind }) => leftBehind)} />
          )}
          <Kinds kinds={kindsAt(report, moment)} />
        </div>
      )}
    </section>
  );
}

function LeftBehind({ objects }: { objects: ReportObject[] }): ReactNode {
  if (objects.length === 0) return null;
  return (
    <p>
      <strong>Left behind in the cluster:</strong> {kindCounts(objects)}. The filter “Left behind” shows each.
    </p>
  );
}

function Kinds({ kinds }: { kinds: KindState[] }): ReactNode {
  if (kinds.length === 0) return <p className="muted">The chart supplies and needs no custom kinds.</p>;
  return (
    <dl className="player-kinds" aria-label="Custom kinds at this step">
      {KIND_LOOKS.map(([state, tone, Icon]) => {
        const group = kinds.filter((kind) => kind.state === state);
        if (group.length === 0) return null;
        return (
          <div key={state}>
            <dt>{state}</dt>
            {group.slice(0, MOST_KINDS).map(({ id, kind }) => (
              <dd key={id}>
                <Badge tone={tone}>
                  <Icon size={11} aria-hidden />
                  {kind}
                </Badge>
              </dd>
            ))}
            {group.length > MOST_KINDS && <dd className="muted">and {group.length - MOST_KINDS} more</dd>}
          </div>
        );
      })}
    </dl>
  );
}
