import { Undo2, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Report, WithFixes } from "../../report/types.ts";
import { remainingLines } from "../../report/wording.ts";
import { Commands, Diff } from "../code/listing.tsx";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { useStore } from "../store/store.ts";
import { Downloads } from "./downloads.tsx";
import { Headline } from "./headline.tsx";

export function RepairBar({ report: { withFixes } }: { report: Report }): ReactNode {
  const steps = useStore((state) => state.job?.repairs.length ?? 0);
  const { applied, lapsed, standing } = useStore((state) => state.fixes);
  const undoRepair = useStore((state) => state.undoRepair);
  if (withFixes) return <SendersFixes withFixes={withFixes} />;
  if (!steps) return null;
  return (
    <section className="repair-bar" aria-label="Applied fixes">
      <div className="repair-lines">
        <p>
          <Wrench size={14} aria-hidden />
          <span>
            <strong>{applied.length ? "With fixes:" : "No fix applies."}</strong> {applied.join(" · ")}
            {lapsed.length > 0 && (
              <span className="muted"> Left out in this scenario: {lapsed.join(" · ")}</span>
            )}
          </span>
        </p>
        {standing && <Headline label="Without them" outcome={standing} />}
      </div>
      <div className="row">
        <Button icon={Undo2} onClick={undoRepair}>
          Undo
        </Button>
        <Downloads />
      </div>
    </section>
  );
}

function SendersFixes({ withFixes }: { withFixes: WithFixes }): ReactNode {
  const [open, setOpen] = useState(false);
  const { fixes, outcome, findings, diff, commands } = withFixes;
  return (
    <section className="repair-bar" aria-label="The sender's fixes">
      <div className="repair-lines">
        <p>
          <Wrench size={14} aria-hidden />
          <span>
            <strong>The sender's fixes:</strong> {fixes.map(({ title }) => title).join(" · ")}
          </span>
        </p>
        <Headline label="With them" outcome={outcome} />
      </div>
      <Button onClick={() => setOpen(true)}>Show the fixes</Button>
      {open && (
        <Dialog title="The sender's fixes" onClose={() => setOpen(false)}>
          <div className="repair-story">
            <ol>
              {fixes.map(({ title, cost }, index) => (
                <li key={index}>
                  <strong>{title}.</strong> <span className="muted">{cost}</span>
                </li>
              ))}
            </ol>
            <Headline label="With them" outcome={outcome} />
            {findings.length > 0 && (
              <ul aria-label="What remains">
                {remainingLines(withFixes).map((line, index) => (
                  <li key={index}>{line}</li>
                ))}
              </ul>
            )}
            {diff && <Diff text={diff} />}
            {commands.length > 0 && <Commands lines={commands} />}
          </div>
        </Dialog>
      )}
    </section>
  );
}
