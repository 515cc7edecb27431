// How the exports, the command and the page put a stack's facts into words.
import type { Tool } from "../stack/types.ts";
import type { Report, ReportPart } from "./types.ts";

export const TOOL_NAMES: Record<Tool, string> = {
  helmfile: "helmfile",
  argocd: "Argo CD",
  flux: "Flux",
  manifests: "kubectl",
  charts: "Helm",
};

export function hasGaps({ verdict, partial }: ReportPart): boolean {
  return verdict === "unchecked" || partial === true;
}

/** One line for each stage. */
export function stageLines({ order = [], stack }: Report): string[] {
  const unread = new Set(
    stack?.parts.filter(({ verdict }) => verdict === "unchecked").map(({ name }) => name),
  );
  return order.map((names, index) => {
    const [checked, others] = [
      names.filter((name) => !unread.has(name)),
      names.filter((name) => unread.has(name)),
    ];
    const groups = [checked.join(", "), others.length > 0 && `not checked: ${others.join(", ")}`];
    return `Stage ${index + 1}: ${groups.filter(Boolean).join("; ")}`;
  });
}

export function standInLines({ stack }: Report): string[] {
  return (stack?.standIns ?? []).map(({ what, why }) => `For ${what}. ${why}`);
}
