import { CircleCheck, CircleDashed, OctagonX, Plug, Trash2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Judged, toneOf } from "../../report/tone.ts";
import type { Verdict } from "../../report/types.ts";

export const VERDICT_LABELS: Record<Verdict, string> = {
  installs: "Installs",
  upgrades: "Upgrades",
  "rolls-back": "Rolls back",
  uninstalls: "Uninstalls",
  syncs: "Syncs",
  applies: "Applies",
  needs: "Needs prerequisites",
  "loses-data": "Loses data",
  fails: "Fails",
};

const ICONS: Partial<Record<Verdict, typeof Plug>> = { needs: Plug, "loses-data": Trash2, fails: OctagonX };

/** Decorative: put the verdict's words beside it. */
export function VerdictIcon({ outcome, size = 14 }: { outcome: Judged; size?: number }): ReactNode {
  const tone = toneOf(outcome);
  const Icon =
    ICONS[outcome.verdict] ?? (tone === "ok" ? CircleCheck : outcome.partial ? CircleDashed : TriangleAlert);
  return <Icon className="toned-icon" data-tone={tone} size={size} aria-hidden />;
}
