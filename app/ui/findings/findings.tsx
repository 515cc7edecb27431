import { CircleCheck, PanelLeftClose, Wrench } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import type { Finding, Report } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { DECISIONS } from "../present/decision.tsx";
import { useStore } from "../store/store.ts";
import "./findings.css";

export function Findings({ report, onFold }: { report: Report; onFold(): void }): ReactNode {
  const swept = useStore((state) => state.sweep.findings);
  const live = useStore((state) => state.live);
  const busy = useStore((state) => state.busy);
  const repair = useStore((state) => state.repair);
  const findings = report.findings.filter(({ when }) => !when);
  const shown = new Set(findings.map(({ id }) => id));
  const elsewhere = swept.filter(({ id }) => !shown.has(id));
  const fixable = findings.some(
    ({ severity, fixes }) => severity !== "note" && fixes.some(({ tried }) => tried),
  );

  return (
    <div className="findings">
      <div className="pane-head">
        <h2 id="findings-title">Findings</h2>
        <span className="tab-count">{findings.length}</span>
        {live && fixable && (
          <Button icon={Wrench} disabled={busy} onClick={() => repair({ kind: "all", title: "Fix all" })}>
            Fix all
          </Button>
        )}
        <Button
          variant="quiet"
          icon={PanelLeftClose}
          aria-label="Fold the findings"
          aria-expanded
          onClick={onFold}
        />
      </div>
      <div className="pane-body">
        <FindingList titleId="findings-title" findings={findings} />
        {findings.length + elsewhere.length === 0 && <AllClear />}
        {elsewhere.length > 0 && (
          <>
            <h2 id="swept-title" className="eyebrow">
              With other values
            </h2>
            <FindingList titleId="swept-title" findings={elsewhere} />
          </>
        )}
      </div>
    </div>
  );
}

function AllClear(): ReactNode {
  const canSweep = useStore((state) => state.live && !state.report?.stack && state.sweep.status === "idle");
  const { runSweep, showView } = useStore.getState();
  function sweep(): void {
    showView("switches");
    runSweep();
  }
  return (
    <EmptyState
      icon={CircleCheck}
      title="Nothing found"
      action={canSweep && <Button onClick={sweep}>Try other values</Button>}
    >
      {canSweep && "Defaults can hide a problem that a switch brings out."}
    </EmptyState>
  );
}

function FindingList({ titleId, findings }: { titleId: string; findings: Finding[] }): ReactNode {
  return (
    <ul className="finding-list" aria-labelledby={titleId}>
      {findings.map((finding) => (
        <FindingItem key={finding.id} finding={finding} />
      ))}
    </ul>
  );
}

function moveWithArrows(event: KeyboardEvent<HTMLElement>): void {
  const item = event.currentTarget.parentElement;
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const button = next?.querySelector("button");
  if (!button) return;
  event.preventDefault();
  button.focus();
  button.click();
}

function FindingItem({ finding }: { finding: Finding }): ReactNode {
  const { id, rule, severity, message, when } = finding;
  const selected = useStore(({ selection }) => selection?.kind === "finding" && selection.id === id);
  const related = useStore(
    ({ selection }) => selection?.kind === "object" && finding.objectIds.includes(selection.id),
  );
  const decision = useStore((state) => state.review[id]?.decision);
  const select = useStore((state) => state.select);
  return (
    <li>
      <button
        type="button"
        aria-current={selected}
        data-related={related || undefined}
        onClick={() => select({ kind: "finding", id })}
        onKeyDown={moveWithArrows}
      >
        <SeverityIcon severity={severity} />
        <span className="finding-rule">
          <code>{rule}</code>
          {decision && <Badge tone={DECISIONS[decision].tone}>{DECISIONS[decision].label}</Badge>}
        </span>
        <span className="finding-message">{message}</span>
        {when && <code className="finding-when">{when.join(", ")}</code>}
      </button>
    </li>
  );
}
