import { CircleCheck, CircleDashed, OctagonX, Plug, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Outcome, Verdict } from "../../report/types.ts";
import type { Tone } from "./badge.tsx";

export const VERDICT_LOOKS: Record<Verdict, { label: string; tone: Tone; icon: typeof Plug }> = {
  installs: { label: "Installs", tone: "ok", icon: CircleCheck },
  upgrades: { label: "Upgrades", tone: "ok", icon: CircleCheck },
  "rolls-back": { label: "Rolls back", tone: "ok", icon: CircleCheck },
  uninstalls: { label: "Uninstalls", tone: "ok", icon: CircleCheck },
  syncs: { label: "Syncs", tone: "ok", icon: CircleCheck },
  applies: { label: "Applies", tone: "ok", icon: CircleCheck },
  needs: { label: "Needs prerequisites", tone: "warning", icon: Plug },
  "loses-data": { label: "Loses data", tone: "error", icon: Trash2 },
  fails: { label: "Fails", tone: "error", icon: OctagonX },
};

type Judged = Pick<Outcome, "verdict" | "partial">;

/** Green means checked. */
export function lookOf({ verdict, partial }: Judged): (typeof VERDICT_LOOKS)[Verdict] {
  const look = VERDICT_LOOKS[verdict];
  return partial && look.tone === "ok" ? { ...look, tone: "warning", icon: CircleDashed } : look;
}

/** Decorative: put the verdict's words beside it. */
export function VerdictIcon({ size = 14, ...judged }: Judged & { size?: number }): ReactNode {
  const { icon: Icon, tone } = lookOf(judged);
  return <Icon className="toned-icon" data-tone={tone} size={size} aria-hidden />;
}
