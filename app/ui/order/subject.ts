import type { Layout, LayoutNode } from "../../report/layout-types.ts";
import type { Report } from "../../report/types.ts";
import type { Selection } from "../store/focus-slice.ts";
import { selectedObjectIds } from "../store/selected.ts";

/** The nodes that stand for a selection; the one that Helm refuses comes first. */
export function selectedNodes(
  report: Report,
  layout: Layout,
  selection: Selection | undefined,
): LayoutNode[] {
  const nodes = new Set(selectedObjectIds(report, selection).flatMap((id) => layout.nodeOf.get(id) ?? []));
  const crd = selection?.kind === "crd" ? report.ledger.find(({ name }) => name === selection.id) : undefined;
  const standsIn = (node: LayoutNode): boolean =>
    node.type === "outside"
      ? node.title === crd?.kind && node.caption.startsWith(`${crd.group}/`)
      : node.type === "gate" && selection?.kind === "finding" && node.findings[0]?.id === selection.id;
  if (nodes.size === 0) return layout.nodes.filter(standsIn);
  return [...nodes].sort((a, b) => Number(b.status === "refused") - Number(a.status === "refused"));
}

export function firstProblem(report: Report): Selection | undefined {
  const finding = report.findings.find(({ severity, when }) => severity !== "note" && !when);
  return finding && { kind: "finding", id: finding.id };
}

/** The nodes, then what explains them: their supplies and users, and the gate that stops at them. */
export function withContext(nodes: LayoutNode[], layout: Layout): LayoutNode[] {
  const [first] = nodes;
  if (!first) return [];
  const linked = new Set(
    layout.edges.flatMap(({ from, to }) => (from === first.id ? to : to === first.id ? from : [])),
  );
  const stopsAtIt = (node: LayoutNode): boolean =>
    node.type === "gate" && node.findings.some((finding) => first.findings.includes(finding));
  return [first, ...layout.nodes.filter((node) => linked.has(node.id) || stopsAtIt(node)), ...nodes];
}

/** What a click on a node selects. A fold selects nothing: it opens. */
export function selectionOf(node: LayoutNode, report: Report): Selection | undefined {
  const [object] = node.objects;
  const [finding] = node.findings;
  if (node.type === "object" && object) return { kind: "object", id: object.id };
  if (finding) return { kind: "finding", id: finding.id };
  const crd = report.ledger.find(
    ({ kind, group }) => kind === node.title && node.caption.startsWith(`${group}/`),
  );
  return crd ? { kind: "crd", id: crd.name } : object && { kind: "object", id: object.id };
}
