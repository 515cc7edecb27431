import { Check, ChevronRight, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding, Fix } from "../../report/types.ts";
import type { RepairStep } from "../../worker/job.ts";
import { Commands, Diff } from "../code/listing.tsx";
import { Badge } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { useStore } from "../store/store.ts";
import { Downloads } from "./downloads.tsx";
import "./repair.css";

export function Fixes({ finding }: { finding: Finding }): ReactNode {
  const complete = useStore((state) => state.complete);
  if (!complete && !finding.when) {
    return (
      <p className="row muted">
        <Spinner /> Trying fixes…
      </p>
    );
  }
  return finding.fixes.map((fix, index) => (
    <FixCard key={fix.id} finding={finding} fix={fix} open={index === 0} />
  ));
}

function FixCard({ finding, fix, open }: { finding: Finding; fix: Fix; open: boolean }): ReactNode {
  const canApply = useStore((state) => state.live && !finding.when);
  const busy = useStore((state) => state.busy);
  const repair = useStore((state) => state.repair);
  const step: RepairStep = { kind: "one", title: fix.title, findingId: finding.id, fixId: fix.id };
  return (
    <details className="fix" open={open}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        <strong>{fix.title}</strong>
        <span className="row">
          <Badge tone={fix.tried ? "ok" : "warning"}>
            {fix.tried && <Check size={11} aria-hidden />}
            {fix.tried ? "Tried" : "Not proven"}
          </Badge>
          <Badge>{fix.changes === "commands" ? "Commands only" : `Edits the ${fix.changes}`}</Badge>
        </span>
      </summary>
      <div className="detail-section">
        {canApply && (
          <div className="row">
            <Button variant="primary" icon={Wrench} disabled={busy} onClick={() => repair(step)}>
              Apply
            </Button>
            <Downloads after={step} />
          </div>
        )}
        <p>
          <span className="muted">Cost:</span> {fix.cost}
        </p>
        {fix.doubt && (
          <p>
            <span className="muted">Doubt:</span> {fix.doubt}
          </p>
        )}

        {fix.diff && <Diff text={fix.diff} />}
        {fix.commands.length > 0 && <Commands lines={fix.commands} />}
      </div>
    </details>
  );
}
