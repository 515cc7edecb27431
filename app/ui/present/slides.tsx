import type { ReactNode } from "react";
import { cellsOf, deployerOf } from "../../report/deployers.ts";
import { toneOf } from "../../report/tone.ts";
import type { Finding, Report } from "../../report/types.ts";
import { Excerpt, Plain } from "../code/listing.tsx";
import { Badge } from "../controls/badge.tsx";
import { deferred } from "../controls/deferred.tsx";
import { listOf } from "../controls/list-of.ts";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { VERDICT_LABELS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { Section } from "../detail/parts.tsx";
import { OverviewPicture } from "../order/overview-picture.tsx";
import { useBothVerdicts } from "../repair/both-verdicts.ts";
import { FixesOnSlide } from "../repair/fixes-on-slide.tsx";
import { ownFindingCounts } from "../verdict/finding-counts.ts";

const StackPicture = deferred(async () => (await import("../stack/stack-picture.tsx")).StackPicture);

export function VerdictSlide({ report }: { report: Report }): ReactNode {
  const { findings, assumptions, scenario } = report;
  const both = useBothVerdicts(report);
  const outcome = both?.standing ?? report.outcome;
  return (
    <div className="verdict-slide">
      <h2>
        <VerdictIcon outcome={outcome} size={30} />
        {both && "As it stands: "}
        {outcome.headline}
      </h2>
      {both ? (
        <FixesOnSlide {...both} />
      ) : (
        <p className="row">
          {cellsOf(report).map((cell) => (
            <Badge key={cell.title} tone={toneOf(cell)}>
              {cell.title} {VERDICT_LABELS[cell.verdict].toLowerCase()}
            </Badge>
          ))}
          <Badge>{ownFindingCounts(findings)}</Badge>
        </p>
      )}
      <p className="muted">
        On Kubernetes {scenario.kubeVersion}
        {assumptions.length > 0 && `, assuming ${listOf(assumptions)}`}.
      </p>
      {report.stack ? (
        <StackPicture report={report} stack={report.stack} />
      ) : (
        <OverviewPicture report={report} />
      )}
    </div>
  );
}

export function FindingSlide({ finding, report }: { finding: Finding; report: Report }): ReactNode {
  const { severity, rule, message, why, advice, helmSays, when, fixes } = finding;
  const [fix] = fixes;
  return (
    <>
      <p className="row muted">
        <SeverityIcon severity={severity} size={24} />
        <code>{rule}</code>
        {when && <Badge tone="accent">only with {when.join(", ")}</Badge>}
      </p>
      <h2>{message}</h2>
      <div className="slide-columns">
        <div>
          <Section title="Why">
            <p>{why}</p>
          </Section>
          <Section title="What to do">
            <p>{advice}</p>
          </Section>
          {fix && (
            <Section title={fix.tried ? "Best fix, tried" : "Best fix, not proven"}>
              <p>
                <strong>{fix.title}.</strong> <span className="muted">{fix.cost}</span>
              </p>
            </Section>
          )}
        </div>
        <div className="slide-evidence">
          <Excerpt finding={finding} />
          {helmSays && <Plain title={`${deployerOf(report)} will say`} text={helmSays} />}
        </div>
      </div>
    </>
  );
}
