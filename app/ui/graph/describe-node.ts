import type { Layout, LayoutNode } from "../../graph/types.ts";

/** The edges that lead to a node, in words. */
export function needsOf({ id }: LayoutNode, { nodes, edges }: Layout): string[] {
  return edges
    .filter(({ to }) => to === id)
    .map(
      ({ from, broken, faint, label }) =>
        `${faint ? "after" : "needs"} ${nodes.find((node) => node.id === from)?.title}${broken ? ` (${label})` : ""}`,
    );
}

/** Puts a node's marks, edges and place into words. */
export function nodeDescriber(layout: Layout): (node: LayoutNode) => string {
  const { nodes, edges, lanes, columns } = layout;
  const titles = new Map([...lanes, ...nodes].map(({ id, title }) => [id, title]));
  const labels = new Map(columns.map(({ id, label }) => [id, label]));
  return (node) => {
    const { id, name, title, lines, marks, findings, sort, status, column, lane } = node;
    const placed = sort !== "gate" && sort !== "outside";
    const parts = [
      `${status === "gone" ? "Gone: " : ""}${name ?? `${title} ${lines.join(", ")}`}`,
      ...marks.filter(({ text }) => text !== findings[0]?.severity).map(({ text }) => text),
      ...findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ...needsOf(node, layout),
      ...edges
        .filter(({ from, broken }) => from === id && !broken)
        .map(({ to, label }) => `${label} ${titles.get(to)}`),
      placed && labels.get(column) && `in ${labels.get(column)}`,
      placed && titles.get(lane) && `from ${titles.get(lane)}`,
      placed && status === "unreached" && "never reached",
    ];
    return parts.filter(Boolean).join("; ");
  };
}
