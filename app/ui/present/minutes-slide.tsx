import { Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { fateLabel, minutesOf } from "../../report/decisions.ts";
import type { Finding, Report } from "../../report/types.ts";
import { messageOf } from "../../worker/failure.ts";
import { Badge } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { CopyButton } from "../controls/copy-button.tsx";
import { download } from "../controls/download.ts";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { draftOf, redactor } from "../store/draft.ts";
import { useStore } from "../store/store.ts";
import { DECISIONS } from "./decision.tsx";

/** Minutes leave the page, so they are redacted like any export. */
async function writeMinutes(report: Report): Promise<{ minutes: string; accepted: string }> {
  const state = useStore.getState();
  const draft = draftOf(report, state);
  const shared = state.job ? (await redactor(state.job)(draft)).shared : draft;
  const { toMarkdown } = await import("../../exports/markdown.ts");
  const { toConfig } = await import("../../config/export.ts");
  return {
    minutes: toMarkdown(shared.report, shared.review),
    accepted: toConfig(shared.report, shared.review),
  };
}

export function MinutesSlide({ report, findings }: { report: Report; findings: Finding[] }): ReactNode {
  const review = useStore((state) => state.review);
  const [{ minutes, accepted, failure }, setWritten] = useState<{
    minutes?: string;
    accepted?: string;
    failure?: string;
  }>({});
  useEffect(() => {
    writeMinutes(report).then(setWritten, (error: unknown) => setWritten({ failure: messageOf(error) }));
  }, [report, review, findings]);

  return (
    <>
      <h2>Minutes</h2>
      <div className="row">
        <CopyButton variant="primary" disabled={!minutes} text={minutes ?? ""}>
          Copy as Markdown
        </CopyButton>
        <Button
          icon={Download}
          disabled={!minutes}
          onClick={() => download(`${report.chart.name}-minutes.md`, minutes ?? "")}
        >
          Download the minutes
        </Button>
        {findings.some(({ id }) => review[id]?.decision === "accept") && (
          <Button
            icon={Download}
            disabled={!accepted}
            onClick={() => download(`${report.chart.name}.stowage.yaml`, accepted ?? "")}
          >
            Accepted findings for CI
          </Button>
        )}
        {failure && <p role="alert">{failure}</p>}
      </div>
      <ul className="minutes" aria-label="Decisions">
        {minutesOf(findings, review).map((minute, index) => {
          const { decision, note, fate, finding } = minute;
          return (
            <li key={`${index} ${finding.id}`}>
              <SeverityIcon severity={finding.severity} size={20} />
              <div>
                <p>{finding.message}</p>
                {fate && <Badge tone={fate === "fixed" ? "ok" : "neutral"}>{fateLabel(minute)}</Badge>}
                {note && <p className="muted">{note}</p>}
              </div>
              <Badge tone={decision && DECISIONS[decision].tone}>
                {decision ? DECISIONS[decision].label : "Undecided"}
              </Badge>
            </li>
          );
        })}
      </ul>
    </>
  );
}
