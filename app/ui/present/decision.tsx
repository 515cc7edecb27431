import { Check, Clock, type LucideIcon, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Review } from "../../report/types.ts";
import { DECISION_LABELS } from "../../report/wording.ts";
import type { Tone } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { useStore } from "../store/store.ts";
import "./decision.css";

type DecisionName = NonNullable<Review[string]["decision"]>;

export const DECISIONS: Record<DecisionName, { label: string; tone: Tone; icon: LucideIcon }> = {
  fix: { label: DECISION_LABELS.fix, tone: "accent", icon: Wrench },
  accept: { label: DECISION_LABELS.accept, tone: "ok", icon: Check },
  later: { label: DECISION_LABELS.later, tone: "warning", icon: Clock },
};

export const DECISION_NAMES = Object.keys(DECISIONS) as DecisionName[];

/** Choosing the decision that stands takes it back. */
export function toggleDecision(findingId: string, decision: DecisionName): void {
  const { review, reviewFinding } = useStore.getState();
  reviewFinding(findingId, { decision: review[findingId]?.decision === decision ? undefined : decision });
}

export function Decision({ findingId }: { findingId: string }): ReactNode {
  const decided = useStore((state) => state.review[findingId]?.decision);
  const note = useStore((state) => state.review[findingId]?.note ?? "");
  const reviewFinding = useStore((state) => state.reviewFinding);
  return (
    <div className="decision">
      <fieldset className="row" aria-label="Decision">
        {DECISION_NAMES.map((name) => (
          <Button
            key={name}
            icon={DECISIONS[name].icon}
            data-tone={DECISIONS[name].tone}
            aria-pressed={name === decided}
            onClick={() => toggleDecision(findingId, name)}
          >
            {DECISIONS[name].label}
          </Button>
        ))}
      </fieldset>
      <textarea
        className="field"
        aria-label="Note"
        placeholder="A note for the minutes"
        rows={1}
        value={note}
        onChange={({ target }) => reviewFinding(findingId, { note: target.value })}
      />
    </div>
  );
}
