import { ArrowRight, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../report/counted.ts";
import { bySeverity } from "../../report/severity.ts";
import type { Exploration, Finding, Verdict } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { Section } from "../controls/sheet.tsx";
import { VERDICT_LOOKS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { useStore } from "../store/store.ts";

export function Sets({ sets }: { sets: string[] }): ReactNode {
  return (
    <span className="switch-sets">
      {sets.map((set) => (
        <code key={set}>{set}</code>
      ))}
    </span>
  );
}

function useIsOnShow(): (sets: string[]) => true | undefined {
  const trial = useStore((state) => state.work.trial);
  return (sets) => (trial.length > 0 && trial.join("\n") === sets.join("\n")) || undefined;
}

export function Found({ findings, running }: { findings: Finding[]; running: boolean }): ReactNode {
  const live = useStore((state) => state.live);
  const goToScenario = useStore((state) => state.goToScenario);
  const isOnShow = useIsOnShow();
  const sorted = findings.toSorted(bySeverity);
  const [shown, more] = useLongList(sorted, 30);
  return (
    <Section
      title="Problems behind a switch"
      count={findings.length}
      hint={live && findings.length > 0 && "Click one to go to its scenario"}
    >
      {findings.length === 0 && (
        <p className="sheet-note muted">
          {running ? "None so far." : "No switch that was tried brings a new problem."}
        </p>
      )}
      <ul aria-label="Problems behind a switch">
        {shown.map(({ id, severity, rule, message, when = [] }) => (
          <li key={id}>
            <button
              type="button"
              className="sheet-row"
              aria-current={isOnShow(when)}
              onClick={() => goToScenario(when, id)}
            >
              <SeverityIcon severity={severity} />
              <span className="sheet-grow switch-finding">
                <Sets sets={when} />
                <span>{message}</span>
              </span>
              <code className="muted switch-rule">{rule}</code>
              <ArrowRight size={14} className="muted" aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

export function Tried({ tried, findings }: { tried: Exploration["tried"]; findings: Finding[] }): ReactNode {
  const live = useStore((state) => state.live);
  const goToScenario = useStore((state) => state.goToScenario);
  const isOnShow = useIsOnShow();
  const [query, setQuery] = useState("");
  const found = new Set(findings.map(({ id }) => id));
  const matching = tried.filter(({ set }) =>
    set.join(" ").toLowerCase().includes(query.trim().toLowerCase()),
  );
  const [shown, more] = useLongList(matching, 50);
  const search = (
    <input
      type="search"
      className="field"
      aria-label="Find a switch"
      placeholder="Find a switch"
      value={query}
      onChange={({ target }) => setQuery(target.value)}
    />
  );
  if (tried.length === 0) return null;
  return (
    <Section title="Tried" count={tried.length} hint={(tried.length > 8 || query) && search}>
      <ul aria-label="Switches tried">
        {shown.map(({ set, testedAt, verdict, findingIds }) => {
          const fresh = findingIds.filter((id) => found.has(id)).length;
          return (
            <li key={set.join()}>
              <button
                type="button"
                className="sheet-row switch-tried"
                disabled={!live}
                aria-current={isOnShow(set)}
                onClick={() => goToScenario(set)}
              >
                <span className="sheet-grow">
                  <Sets sets={set} />
                </span>
                <span className="muted switch-place" title={testedAt.file}>
                  {testedAt.file.split("/").at(-1)}:{testedAt.line}
                </span>
                {fresh > 0 && <Badge>{counted(fresh, "new finding")}</Badge>}
                <Outcome verdict={verdict} />
              </button>
            </li>
          );
        })}
      </ul>
      {matching.length === 0 && (
        <p className="sheet-note muted">No switch that was tried matches “{query}”.</p>
      )}
      {more}
    </Section>
  );
}

function Outcome({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <span className="switch-verdict">
      <VerdictIcon verdict={verdict} size={12} />
      {verdict === "needs" ? "Needs" : VERDICT_LOOKS[verdict].label}
    </span>
  );
}

export function Untried({ untried, reason }: { untried: string[]; reason: string }): ReactNode {
  const [shown, more] = useLongList(untried, 200);
  if (untried.length === 0) return null;
  return (
    <details className="switch-untried">
      <summary className="sheet-row">
        <ChevronRight size={14} aria-hidden />
        <span>
          <b>Not tried: {untried.length.toLocaleString("en")}.</b> <span className="muted">{reason}</span>
        </span>
      </summary>
      <div className="sheet-note">
        <Sets sets={shown} />
      </div>
      {more}
    </details>
  );
}
