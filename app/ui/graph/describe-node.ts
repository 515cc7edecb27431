import type { Layout, LayoutNode } from "../../graph/types.ts";

/** Puts a node's marks, edges and place into words. */
export function nodeDescriber({ nodes, edges, lanes, columns }: Layout): (node: LayoutNode) => string {
  const titles = new Map([...nodes, ...lanes].map(({ id, title }) => [id, title]));
  const labels = new Map(columns.map(({ id, label }) => [id, label]));
  return ({ id, name, title, lines, marks, findings, sort, status, column, lane }) => {
    const placed = sort !== "gate" && sort !== "outside";
    const parts = [
      `${status === "gone" ? "Gone: " : ""}${name ?? `${title} ${lines.join(", ")}`}`,
      ...marks.filter(({ text }) => text !== findings[0]?.severity).map(({ text }) => text),
      ...findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ...edges
        .filter(({ to }) => to === id)
        .map(({ from, broken, label }) => `needs ${titles.get(from)}${broken ? `, which is ${label}` : ""}`),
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
