import { useMemo, useState } from "react";
import { layOut } from "../../graph/layout/layout.ts";
import type { Overview } from "../../graph/overview/overview.ts";
import type { Layout, LayoutNode } from "../../graph/types.ts";
import type { Report } from "../../report/types.ts";
import type { Emphasis } from "../graph/card-node.tsx";
import type { Aim } from "../graph/use-camera.ts";
import type { Selection } from "../store/focus-slice.ts";
import { allGroups, groupLit, groupsAround, selectedItems, selectionLit, selectionOf } from "./emphasis.ts";

interface Options {
  selection: Selection | undefined;
  select(selection: Selection | undefined): void;
  /** Groups start open, as the few matches of a search want. */
  spelledOut?: boolean;
}

export interface Picture {
  layout: Layout;
  closed: Layout;
  emphasis: ReadonlyMap<string, Emphasis>;
  aim: Aim;
  onPick(node: LayoutNode | undefined): void;
  closeAll(): void;
}

/** What is open, lit and looked at in an overview. */
export function usePicture(
  report: Report,
  overview: Overview,
  { selection, select, spelledOut }: Options,
): Picture {
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  // The group that was opened last. It is lit until something is selected.
  const [group, setGroup] = useState<string>();
  const [closings, setClosings] = useState(0);
  const items = useMemo(() => selectedItems(report, selection), [report, selection]);

  // A selected object's groups open, also when a search ends; the user may close them again.
  const [revealed, setRevealed] = useState<{ selection?: Selection; spelledOut?: boolean }>({});
  if (selection !== revealed.selection || spelledOut !== revealed.spelledOut) {
    setRevealed({ selection, spelledOut });
    setGroup(undefined);
    if (items[0] && selection?.kind !== "finding")
      setOpened(new Set([...opened, ...groupsAround(overview.cards, items[0])]));
  }

  const closed = useMemo(() => layOut(overview), [overview]);
  const layout = useMemo(() => {
    const open = spelledOut ? new Set(allGroups(overview.cards)) : opened;
    return open.size > 0 ? layOut(overview, open) : closed;
  }, [overview, closed, opened, spelledOut]);

  const { emphasis, aim } = useMemo(() => {
    const key = JSON.stringify([group, selection, spelledOut, closings]);
    const head = layout.nodes.find(({ id }) => id === group);
    const lit = head
      ? groupLit(layout, overview.links, head)
      : selectionLit(layout, overview.links, items, selection);
    return { emphasis: lit.emphasis, aim: { key, at: lit.inSight } };
  }, [layout, overview, group, items, selection, spelledOut, closings]);

  function onPick(node: LayoutNode | undefined): void {
    if (!node?.members) {
      setGroup(undefined);
      return select(node && selectionOf(node, report));
    }
    setOpened(new Set(node.open ? [...opened].filter((id) => id !== node.id) : [...opened, node.id]));
    setGroup(node.open ? undefined : node.id);
  }

  function closeAll(): void {
    setOpened(new Set());
    setGroup(undefined);
    setClosings(closings + 1);
  }

  return { layout, closed, emphasis, aim, onPick, closeAll };
}
