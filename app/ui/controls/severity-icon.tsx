import { Info, OctagonX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "../../report/types.ts";

const ICONS = { error: OctagonX, warning: TriangleAlert, note: Info };

/** Each severity has its own shape and name, so colour is never the only sign. */
export function SeverityIcon({ severity, size = 14 }: { severity: Severity; size?: number }): ReactNode {
  const Icon = ICONS[severity];
  return <Icon className="toned-icon" data-tone={severity} size={size} aria-label={severity} />;
}
