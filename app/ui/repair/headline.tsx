import type { ReactNode } from "react";
import type { Outcome } from "../../report/types.ts";
import { VerdictIcon } from "../controls/verdict-icon.tsx";

/** A verdict beside the main one. */
export function Headline({ label, outcome }: { label: string; outcome: Outcome }): ReactNode {
  return (
    <p className="repair-headline">
      <VerdictIcon outcome={outcome} size={14} />
      <span>
        <strong>{label}:</strong> {outcome.headline}
      </span>
    </p>
  );
}
