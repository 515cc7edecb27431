import type { LayoutNode } from "../../graph/types.ts";

/** The node that a key leads to. Up and down go through all nodes in order; left and right, to the next stack. */
export function neighbour(nodes: LayoutNode[], from: LayoutNode, key: string): LayoutNode | undefined {
  const index = nodes.indexOf(from);
  const levelIn = (anchor: LayoutNode | undefined): LayoutNode | undefined =>
    anchor &&
    nodes
      .filter((node) => node.stack === anchor.stack)
      .reduce((best, node) => (Math.abs(node.y - from.y) < Math.abs(best.y - from.y) ? node : best));
  switch (key) {
    case "ArrowDown":
      return nodes[index + 1] ?? from;
    case "ArrowUp":
      return nodes[index - 1] ?? from;
    case "PageDown":
      return nodes[index + 10] ?? nodes.at(-1);
    case "PageUp":
      return nodes[index - 10] ?? nodes[0];
    case "ArrowRight":
      return levelIn(nodes.find((node) => node.stack > from.stack)) ?? from;
    case "ArrowLeft":
      return levelIn(nodes.findLast((node) => node.stack < from.stack)) ?? from;
    case "Home":
      return nodes[0];
    case "End":
      return nodes.at(-1);
    default:
      return undefined;
  }
}
