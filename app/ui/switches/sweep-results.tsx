import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../report/counted.ts";
import { bySeverity } from "../../report/severity.ts";
import { toneOf } from "../../report/tone.ts";
import type { Exploration, Finding, Verdict } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { Section } from "../controls/sheet.tsx";
import { VERDICT_LABELS, VerdictIcon } from "../controls/verdict-icon.tsx";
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

/** A flip that breaks something. */
interface Break extends Pick<Finding, "severity" | "message"> {
  set: string[];
  finding?: Finding;
}

/** One for each finding, and for each further flip that brings the same or fails without one. */
function breaksOf(findings: Finding[], tried: Exploration["tried"]): Break[] {
  const others = tried.flatMap(({ set, findingIds, headline }): Break[] => {
    if (!headline) return [];
    const finding = findings.find(({ id, when }) => findingIds.includes(id) && when?.join() !== set.join());
    return [{ set, severity: finding?.severity ?? "note", message: headline, finding }];
  });
  const own = findings.map((finding) => ({ ...finding, set: finding.when ?? [], finding }));
  return [...own, ...others].sort(bySeverity);
}

interface Results {
  tried: Exploration["tried"];
  findings: Finding[];
}

export function Found({ findings, tried, running }: Results & { running: boolean }): ReactNode {
  const live = useStore((state) => state.live);
  const goToScenario = useStore((state) => state.goToScenario);
  const isOnShow = useIsOnShow();
  const breaks = breaksOf(findings, tried);
  const [shown, more] = useLongList(breaks, 30);
  return (
    <Section
      title="Problems behind a switch"
      count={breaks.length}
      hint={live && breaks.length > 0 && "Click one to go to its scenario"}
    >
      {breaks.length === 0 && (
        <p className="sheet-note muted">
          {running ? "None so far." : "No switch that was tried brings a new problem."}
        </p>
      )}
      <ul aria-label="Problems behind a switch">
        {shown.map(({ set, severity, message, finding }) => (
          <li key={`${set.join()} ${finding?.id}`}>
            <button
              type="button"
              className="sheet-row"
              disabled={!live && !finding}
              aria-current={isOnShow(set)}
              onClick={() => goToScenario(set, finding?.id)}
            >
              <SeverityIcon severity={severity} />
              <span className="sheet-grow switch-finding">
                <Sets sets={set} />
                <span>{message}</span>
              </span>
              {finding ? (
                <code className="muted switch-rule">{finding.rule}</code>
              ) : (
                <span className="muted switch-rule">needs more values</span>
              )}
              <ArrowRight size={14} className="muted" aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

/** Those that fail come first, so that none hides behind "Show more". */
function rankOf(verdict: Verdict): number {
  return ["error", "warning", "ok"].indexOf(toneOf({ verdict }));
}

export function Tried({ tried, findings }: Results): ReactNode {
  const live = useStore((state) => state.live);
  const goToScenario = useStore((state) => state.goToScenario);
  const isOnShow = useIsOnShow();
  const [query, setQuery] = useState("");
  const found = new Set(findings.map(({ id }) => id));
  const matching = tried.filter(({ set }) =>
    set.join(" ").toLowerCase().includes(query.trim().toLowerCase()),
  );
  const [shown, more] = useLongList(
    matching.toSorted((a, b) => rankOf(a.verdict) - rankOf(b.verdict)),
    50,
  );
  const search = (
    <SearchField
      label="Find a switch"

      value={query}
      onQuery={setQuery}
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
      <VerdictIcon outcome={{ verdict }} size={12} />
      {verdict === "needs" ? "Needs" : VERDICT_LABELS[verdict]}
    </span>
  );
}
