import { groupBy } from "../../input/group-by.ts";
import type { Layout, LayoutNode } from "../../report/layout-types.ts";

const NEEDS = {
  met: "",
  cluster: ", which the cluster has",
  late: ", which comes too late",
  missing: ", which is missing",
};

/** Puts a node's place, marks and edges into words. */
export function nodeDescriber(layout: Layout): (node: LayoutNode) => string {
  const titles = new Map(layout.nodes.map(({ id, title }) => [id, title]));
  const lanes = new Map(layout.lanes.map(({ id, title }) => [id, title]));
  const edges = groupBy(layout.edges, (edge) => edge.from);
  return (node) => {
    const placed = node.type === "object" || node.type === "fold";
    const parts = [
      `${node.title} ${node.type === "object" ? node.objects[0]?.name : node.caption}`,
      node.tag?.text,
      ...node.findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ...(edges.get(node.id) ?? []).map(({ to, state }) => `needs ${titles.get(to)}${NEEDS[state]}`),
      placed && `step ${layout.columns[node.step]?.title}${node.turn ? `, turn ${node.turn}` : ""}`,
      placed && `from ${lanes.get(node.lane)}`,
      placed && node.status === "unreached" && "never reached",
    ];
    return parts.filter(Boolean).join("; ");
  };
}
