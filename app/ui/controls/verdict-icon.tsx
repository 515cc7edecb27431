import { CircleCheck, OctagonX, Plug, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Verdict } from "../../report/types.ts";
import type { Tone } from "./badge.tsx";

export const VERDICT_LOOKS: Record<Verdict, { label: string; tone: Tone; icon: typeof Plug }> = {
  installs: { label: "Installs", tone: "ok", icon: CircleCheck },
  upgrades: { label: "Upgrades", tone: "ok", icon: CircleCheck },
  uninstalls: { label: "Uninstalls", tone: "ok", icon: CircleCheck },
  needs: { label: "Needs prerequisites", tone: "warning", icon: Plug },
  "loses-data": { label: "Loses data", tone: "error", icon: Trash2 },
  fails: { label: "Fails", tone: "error", icon: OctagonX },
};

/** Decorative: put the verdict's words beside it. */
export function VerdictIcon({ verdict, size = 14 }: { verdict: Verdict; size?: number }): ReactNode {
  const { icon: Icon, tone } = VERDICT_LOOKS[verdict];
  return <Icon className="toned-icon" data-tone={tone} size={size} aria-hidden />;
}
