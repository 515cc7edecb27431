import { useMemo, useState } from "react";
import { layOutStages } from "../../graph/layout/stages.ts";
import { stackGraph } from "../../graph/stack/stack-graph.ts";
import type { LayoutNode } from "../../graph/types.ts";
import type { Report, StackSummary } from "../../report/types.ts";
import type { Emphasis } from "../graph/card-node.tsx";
import type { Picture } from "../order/use-picture.ts";

interface Focus {
  findingId?: string;
  query?: string;
}

interface StackPicture extends Omit<Picture, "onPick" | "closeAll"> {
  matches: LayoutNode[];
  onPoint(node: LayoutNode | undefined): void;
}

/** What is lit and looked at in a stack's picture: the card under the pointer, a search, or a finding's parts. */
export function useStackPicture(
  report: Report,
  stack: StackSummary,
  { findingId, query = "" }: Focus,
): StackPicture {
  const layout = useMemo(() => layOutStages(stackGraph(report, stack)), [report, stack]);
  const [pointed, setPointed] = useState<string>();
  const words = query.trim().toLowerCase();

  const { matches, aim, chosen } = useMemo(() => {
    const found = layout.nodes.filter(({ name }) => words && name?.toLowerCase().includes(words));
    const names = report.findings.find(({ id }) => id === findingId)?.parts ?? [];
    const at = words ? found : names.flatMap((name) => layout.nodes.filter(({ id }) => id === name));
    return { matches: found, chosen: at, aim: { key: `${findingId} ${words}`, at } };
  }, [layout, report, findingId, words]);

  const emphasis = useMemo(() => {
    const touching = layout.edges.filter(({ from, to }) => from === pointed || to === pointed);
    const related = new Set(touching.flatMap(({ from, to }) => [from, to]));
    const lit = new Map<string, Emphasis>(
      related.size > 0 || words ? layout.nodes.map(({ id }) => [id, "aside"]) : [],
    );
    if (related.size > 0) for (const id of related) lit.set(id, id === pointed ? "now" : "related");
    else for (const { id } of chosen) lit.set(id, "chosen");
    return lit;
  }, [layout, pointed, chosen, words]);

  return { layout, closed: layout, emphasis, aim, matches, onPoint: (node) => setPointed(node?.id) };
}
