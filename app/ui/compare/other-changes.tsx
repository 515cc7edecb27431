import { ChevronRight, ShieldCheck, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Comparison, FindingSummary, Report } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { MANUAL } from "../../rules/manual.ts";
import { Section } from "../controls/sheet.tsx";
import { useStore } from "../store/store.ts";
import { ObjectDiffs } from "./object-diffs.tsx";

const DATA_RULES = new Set(MANUAL.filter(({ aboutData }) => aboutData).map(({ name }) => name));

/** The first question of any upgrade, from the report's own verdict and findings. */
export function DataLoss({ report }: { report: Report }): ReactNode {
  const risks = report.findings.filter(
    ({ rule, severity, when }) => DATA_RULES.has(rule) && severity !== "note" && !when,
  );
  const safe = report.lost.length === 0 && risks.length === 0;
  // A failed upgrade may stop before the chart shows what it would delete.
  if (safe && !report.outcome.succeeds) return null;
  const loses = report.lost.length > 0 || report.outcome.verdict === "loses-data";
  const Icon = safe ? ShieldCheck : Trash2;
  const title = `This ${report.scenario.operation} ${loses ? "loses data" : "puts stored objects at risk"}`;
  return (
    <div className="compare-loss" data-tone={safe ? "ok" : loses ? "error" : "warning"}>
      <h3>
        <Icon size={15} aria-hidden />
        {safe ? "No CRD, custom resource or claim is lost" : title}
      </h3>
      {report.lost.length > 0 && <Objects label="Lost" report={report} labels={report.lost} />}
      <ul>
        {risks.map((finding) => (
          <FindingRow key={finding.id} report={report} finding={finding} />
        ))}
      </ul>
    </div>
  );
}

export function FindingChanges({
  report,
  findings: { added, gone },
}: {
  report: Report;
  findings: Comparison["findings"];
}): ReactNode {
  return (
    <Section
      title="Findings new or gone"
      count={added.length + gone.length}
      hint="Between a fresh install of each"
    >
      {added.length + gone.length === 0 && <p className="sheet-note muted">Both have the same findings.</p>}
      <ul aria-label="New or gone">
        {added.map((finding) => (
          <FindingRow
            key={`new ${finding.id}`}
            report={report}
            finding={finding}
            badge={<Badge tone="warning">new</Badge>}
          />
        ))}
        {gone.map((finding) => (
          <FindingRow
            key={`gone ${finding.id}`}
            report={report}
            finding={finding}
            badge={<Badge tone="ok">gone</Badge>}
          />
        ))}
      </ul>
    </Section>
  );
}

function FindingRow({
  report,
  finding,
  badge,
}: {
  report: Report;
  finding: FindingSummary;
  badge?: ReactNode;
}): ReactNode {
  const select = useStore((state) => state.select);
  const { id, severity, message, rule } = finding;
  const selected = useStore(({ selection }) => selection?.kind === "finding" && selection.id === id);
  const line = (
    <>
      <SeverityIcon severity={severity} />
      <span className="sheet-grow">
        {message} <code className="muted">{rule}</code>
      </span>
      {badge}
    </>
  );
  return (
    <li>
      {report.findings.some((other) => other.id === id) ? (
        <button
          type="button"
          className="sheet-row"
          aria-current={selected || undefined}
          onClick={() => select({ kind: "finding", id })}
        >
          {line}
        </button>
      ) : (
        <div className="sheet-row">{line}</div>
      )}
    </li>
  );
}

const GROUPS = [
  { title: "Deleted", change: "deleted", isBlocked: false },
  { title: "Added", change: "added", isBlocked: false },
  { title: "Changed", change: "changed", isBlocked: false },
  { title: "To delete", change: "deleted", isBlocked: true },
  { title: "To add", change: "added", isBlocked: true },
  { title: "To change", change: "changed", isBlocked: true },
] as const;

export function ObjectChanges({ report, comparison }: { report: Report; comparison: Comparison }): ReactNode {
  const { objects, blocked, diffs } = comparison;
  const groups = GROUPS.map((group) => ({
    ...group,
    labels: (group.isBlocked ? blocked : objects)?.[group.change] ?? [],
  })).filter(({ labels }) => labels.length > 0);
  const deletions = objects.deleted.length + (blocked?.deleted.length ?? 0);
  return (
    <Section title="Objects" hint={groups.length > 0 && deletions === 0 && "None is deleted"}>
      {groups.length === 0 && (
        <p className="sheet-note muted">{blocked ? "No object is changed." : "No object differs."}</p>
      )}
      {groups.map(({ title, change, labels, isBlocked }) => (
        <details key={title} open={labels === objects.deleted || labels.length <= 5}>
          <summary className="sheet-row">
            <ChevronRight size={14} className="muted" aria-hidden />
            <b>{title}</b> <span className="sheet-grow muted">{labels.length.toLocaleString("en")}</span>
            {isBlocked && <Badge tone="error">blocked</Badge>}
          </summary>
          {diffs ? (
            <ObjectDiffs
              label={`${title} objects`}
              diffs={diffs.filter((diff) => diff.change === change && !!diff.blocked === isBlocked)}
            />
          ) : (
            <Objects label={`${title} objects`} report={report} labels={labels} />
          )}
        </details>
      ))}
    </Section>
  );
}

/** `labels` are `Kind/name`; those in the graph can be selected. */
function Objects({ label, report, labels }: { label: string; report: Report; labels: string[] }): ReactNode {
  const select = useStore((state) => state.select);
  const [shown, more] = useLongList(labels, 20);
  const ids = new Map(report.objects.map(({ id, kind, name }) => [`${kind}/${name}`, id]));
  return (
    <div className="compare-objects">
      <ul aria-label={label}>
        {shown.map((name, index) => {
          const id = ids.get(name);
          return (
            <li key={index}>
              {id ? (
                <button type="button" onClick={() => select({ kind: "object", id })}>
                  {name}
                </button>
              ) : (
                name
              )}
            </li>
          );
        })}
      </ul>
      {more}
    </div>
  );
}
