import type { Card, Edge } from "../types.ts";
import { LABELS, type Link } from "./links.ts";

/** One edge for each pair of cards, however many needs lie between them. */
export function edgesBetween(cards: (Card & { lane: string })[], links: Link[]): Edge[] {
  // A hook that runs twice has its needs at its first card.
  const cardOf = new Map(cards.toReversed().flatMap((card) => card.items.map((item) => [item, card])));
  const pairs = new Map<string, Edge>();
  for (const { label, broken, ...ends } of links) {
    const [from, to] = [cardOf.get(ends.from), cardOf.get(ends.to)];
    if (!from || !to || from === to) continue;
    // That a chart's pods use its own Secrets goes without saying.
    if (label === "needed by" && from.lane === to.lane && from.sort !== "outside") continue;
    const key = JSON.stringify([from.id, to.id]);
    const known = pairs.get(key);
    if (!known || LABELS.indexOf(label) < LABELS.indexOf(known.label))
      pairs.set(key, { from: from.id, to: to.id, label, broken });
  }
  return [...pairs.values()];
}

/** Where an operator and a CRD both lead to the same resources, a third line between the two tells nothing new. */
export function withoutShortcuts(edges: Edge[]): Edge[] {
  const targets = (card: string): string[] => edges.filter(({ from }) => from === card).map(({ to }) => to);
  return edges.filter(
    ({ from, to, label }) =>
      label !== "watched by" || !targets(to).some((card) => targets(from).includes(card)),
  );
}
