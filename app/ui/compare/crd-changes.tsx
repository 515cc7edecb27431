import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CrdChange, Report } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { Section } from "../controls/sheet.tsx";
import { CHANGES, Fields, LOOKS } from "./field-changes.tsx";

/** What can lose data comes first. */
function risk({ change, versions, fields }: CrdChange): number {
  if (change !== "changed") return change === "removed" ? 3 : -1;
  return versions.removed.length > 0 ? 2 : Number(fields.some((field) => field.change === "removed"));
}

export function CrdChanges({ report, changes }: { report: Report; changes: CrdChange[] }): ReactNode {
  const [shown, more] = useLongList(
    changes.toSorted((a, b) => risk(b) - risk(a)),
    60,
  );
  const kinds = new Map(report.ledger.map(({ name, kind }) => [name, kind]));
  const ignored = changes.some(({ applied, blocked }) => !applied && !blocked);
  return (
    <Section
      title="CRD changes"
      count={changes.length}
      hint={ignored && "Not applied: the upgrade leaves the cluster’s CRD as it is"}
    >
      {changes.length === 0 && <p className="sheet-note muted">No CRD differs.</p>}
      <ul aria-label="CRD changes">
        {shown.map((crd) => (
          <li key={crd.name}>
            <CrdRow crd={crd} kind={kinds.get(crd.name)} startsOpen={changes.length <= 3} />
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}

function CrdRow({
  crd,
  kind,
  startsOpen,
}: {
  crd: CrdChange;
  kind: string | undefined;
  startsOpen: boolean;
}): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const { name, change, applied, blocked, versions, fields, moreFields } = crd;
  const line = (
    <>
      <span className="sheet-grow">
        <b>{kind ?? name}</b>{" "}
        {kind && <span className="muted compare-group">{name.slice(name.indexOf(".") + 1)}</span>}
      </span>
      <span className="compare-counts">
        {(["removed", "added"] as const).flatMap((way) =>
          versions[way].map((version) => (
            <span key={way + version} data-tone={LOOKS[way].tone}>
              {LOOKS[way].sign}
              {version}
            </span>
          )),
        )}
        {CHANGES.map((way) => {
          const count = fields.filter((field) => field.change === way).length;
          return count === 0 ? null : (
            <span key={way} data-tone={LOOKS[way].tone}>
              {LOOKS[way].sign}
              {count}
            </span>
          );
        })}
        {fields.length > 0 && (
          <span className="muted">
            {moreFields > 0
              ? `fields, ${moreFields.toLocaleString("en")} more`
              : fields.length === 1
                ? "field"
                : "fields"}
          </span>
        )}
      </span>
      <Badge tone={change === "changed" ? "neutral" : LOOKS[change].tone}>{change}</Badge>
      {!applied && <Badge tone={blocked ? "error" : "warning"}>{blocked ? "blocked" : "not applied"}</Badge>}
    </>
  );
  if (fields.length === 0) return <div className="sheet-row compare-crd compare-leaf">{line}</div>;
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="sheet-row compare-crd">
        <ChevronRight size={14} className="muted" aria-hidden />
        {line}
      </summary>
      {open && <Fields crd={crd} />}
    </details>
  );
}
