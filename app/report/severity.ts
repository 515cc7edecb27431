import type { Severity } from "./types.ts";

/** Worst first. */
export const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
