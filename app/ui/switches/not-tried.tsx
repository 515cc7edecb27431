import { ChevronRight } from "lucide-react";
import type { PropsWithChildren, ReactNode } from "react";
import type { Exploration } from "../../report/types.ts";
import { useLongList } from "../controls/long-list.tsx";
import { Sets } from "./sweep-results.tsx";

function Folded({
  title,
  reason,
  children,
}: PropsWithChildren<{ title: string; reason: string }>): ReactNode {
  return (
    <details className="switch-untried">
      <summary className="sheet-row">
        <ChevronRight size={14} aria-hidden />
        <span>
          <b>{title}</b> <span className="muted">{reason}</span>
        </span>
      </summary>
      {children}
    </details>
  );
}

export function Untried({ untried, reason }: { untried: string[]; reason: string }): ReactNode {
  const [shown, more] = useLongList(untried, 200);
  if (untried.length === 0) return null;
  return (
    <Folded title={`Not tried: ${untried.length.toLocaleString("en")}.`} reason={reason}>
      <div className="sheet-note">
        <Sets sets={shown} />
      </div>
      {more}
    </Folded>
  );
}

export function LeftOut({ leftOut }: Required<Pick<Exploration, "leftOut">>): ReactNode {
  const [shown, more] = useLongList(leftOut, 50);
  if (leftOut.length === 0) return null;
  return (
    <Folded title={`Left out: ${leftOut.length}.`} reason="They look like switches, but cannot be flipped.">
      <ul aria-label="Left out">
        {shown.map(({ path, reason }) => (
          <li key={path} className="sheet-note switch-finding">
            <code>{path}</code> <span className="muted">{reason}</span>
          </li>
        ))}
      </ul>
      {more}
    </Folded>
  );
}
