// Between the store's selection and the picture's nodes.
import { type Link, outsideId } from "../../graph/overview/links.ts";
import type { Card, Layout, LayoutNode } from "../../graph/types.ts";
import type { Report } from "../../report/types.ts";
import type { Emphasis } from "../graph/card-node.tsx";
import type { Selection } from "../store/focus-slice.ts";
import { selectedObjectIds } from "../store/selected.ts";

/** The items that a selection stands for: its objects, or the outside kind that a CRD of the cluster defines. */
export function selectedItems(report: Report, selection: Selection | undefined): string[] {
  const ids = selectedObjectIds(report, selection);
  if (ids.length > 0 || selection?.kind !== "crd") return ids;
  const users = new Set(report.ledger.find(({ name }) => name === selection.id)?.usedBy);
  return report.needs.filter(({ from, to }) => !to && users.has(from)).map(outsideId);
}

/** The groups to open for an item to have a card of its own. */
export function groupsAround(cards: Card[], item: string): string[] {
  const card = cards.find(({ items }) => items.includes(item));
  return card?.members ? [card.id, ...groupsAround(card.members(), item)] : [];
}

export function allGroups(cards: Card[]): string[] {
  return cards.flatMap(({ id, members }) => (members ? [id, ...allGroups(members())] : []));
}

const holdsAny = ({ items }: LayoutNode, wanted: ReadonlySet<string>): boolean =>
  items.some((item) => wanted.has(item));

/** Lights up the items, what they need and what needs them. With `alone`, all else steps back. */
function emphasise(layout: Layout, links: Link[], items: string[], alone: boolean): Map<string, Emphasis> {
  const chosen = new Set(items);
  const related = new Set(
    links.flatMap(({ from, to }) => (chosen.has(from) ? to : chosen.has(to) ? from : [])),
  );
  const emphasis = new Map<string, Emphasis>();
  for (const node of layout.nodes) {
    if (holdsAny(node, chosen)) emphasis.set(node.id, node.open ? "related" : "chosen");
    else if (!alone || related.size === 0 || node.sort === "gate") continue;
    else emphasis.set(node.id, holdsAny(node, related) ? "related" : "aside");
  }
  return emphasis;
}

interface Lit {
  emphasis: Map<string, Emphasis>;
  /** What the camera should show, the weightiest first. */
  inSight: LayoutNode[];
}

/** Opening a group lights up its needs, and selects none of its members. */
export function groupLit(layout: Layout, links: Link[], group: LayoutNode): Lit {
  return {
    emphasis: new Map([...emphasise(layout, links, group.items, true)].filter(([, how]) => how !== "chosen")),
    inSight: [group, ...layout.nodes.filter(({ parent }) => parent === group.id)],
  };
}

/** A finding is often selected unasked, so it leaves the rest of the story as it is. */
export function selectionLit(
  layout: Layout,
  links: Link[],
  items: string[],
  selection: Selection | undefined,
): Lit {
  const isObject = selection !== undefined && selection.kind !== "finding";
  const emphasis = emphasise(layout, links, items, isObject);
  const chosen = layout.nodes.filter(({ id }) => emphasis.get(id) === "chosen");
  if (isObject) return { emphasis, inSight: chosen };
  // From the right, where the user of a failing need stands.
  return {
    emphasis,
    inSight: [...layout.nodes.filter(({ trouble }) => trouble === "error"), ...chosen].reverse(),
  };
}

/** What a click on a node selects. A group selects nothing: it opens. */
export function selectionOf({ sort, items, findings }: LayoutNode, report: Report): Selection | undefined {
  const [item] = items;
  const [finding] = findings;
  if (item && sort !== "outside") return { kind: "object", id: item };
  if (finding) return { kind: "finding", id: finding.id };
  const user = report.needs.find((need) => !need.to && outsideId(need) === item)?.from;
  const crd = report.ledger.find(({ usedBy }) => user && usedBy.includes(user));
  return crd ? { kind: "crd", id: crd.name } : user ? { kind: "object", id: user } : undefined;
}
