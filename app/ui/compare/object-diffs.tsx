import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ObjectDiff } from "../../report/types.ts";
import { ONLY_LIVE_DIFFERS } from "../../report/wording.ts";
import { Diff } from "../code/listing.tsx";
import { useLongList } from "../controls/long-list.tsx";

const MOST_OPEN = 5;

export function ObjectDiffs({ label, diffs }: { label: string; diffs: ObjectDiff[] }): ReactNode {
  const [shown, more] = useLongList(diffs, 20);
  return (
    <div className="compare-diffs">
      <ul aria-label={label}>
        {shown.map((diff, index) => (
          <Row
            key={`${index} ${diff.object}`}
            diff={diff}
            startOpen={diff.change === "changed" && diffs.length <= MOST_OPEN}
          />
        ))}
      </ul>
      {more}
    </div>
  );
}

function Row({ diff, startOpen }: { diff: ObjectDiff; startOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startOpen);
  const { object, namespace, hunks } = diff;
  return (
    <li>
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="sheet-row">
          <ChevronRight size={14} className="muted" aria-hidden />
          <span className="sheet-grow">
            {object} {namespace && <span className="muted">in {namespace}</span>}
          </span>
        </summary>
        {open && (
          <div className="compare-objects">
            {hunks ? <Diff text={hunks} /> : <p className="muted">{ONLY_LIVE_DIFFERS}</p>}
          </div>
        )}
      </details>
    </li>
  );
}
