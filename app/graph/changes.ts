import type { Card, Graph, GroupCard, Mark } from "./types.ts";

/** `now`, with what `before` had and it lacks put back after the item that it followed. */
function keepingPlaces<Item extends { id: string }>(
  now: Item[],
  before: Item[],
  gone: (item: Item) => Item | undefined,
): Item[] {
  const merged = [...now];
  let at = 0;
  for (const item of before) {
    const index = merged.findIndex(({ id }) => id === item.id);
    const kept = index < 0 ? gone(item) : undefined;
    if (kept) merged.splice(at++, 0, kept);
    else if (index >= 0) at = index + 1;
  }
  return merged;
}

function changeOf(card: Card, old: Card | undefined): Mark | undefined {
  if (card.sort === "gate" || card.trouble) return undefined;
  if (!old) return { text: "new", tone: "accent" };
  if (old.trouble) return { text: "mended", tone: "ok" };
  const more = card.items.length - old.items.length;
  return more === 0 ? undefined : { text: more > 0 ? `${more} more` : `${-more} fewer`, tone: "accent" };
}

/**
 * Marks how a graph differs from the one before it. A card whose objects are gone leaves its outline, so that the
 * others stay where they were.
 */
export function markChanges<Shown extends Graph>(now: Shown, before: Graph): Shown {
  const items = new Set(now.cards.flatMap((card) => card.items));
  const oldById = new Map(before.cards.map((card) => [card.id, card]));
  const oldByItem = new Map(before.cards.flatMap((card) => card.items.map((item) => [item, card])));
  const marked = now.cards.map((card) => {
    const change = changeOf(card, oldById.get(card.id) ?? oldByItem.get(card.items[0] ?? ""));
    return change ? { ...card, marks: [change, ...card.marks.slice(0, 1)] } : card;
  });
  const outline = (card: GroupCard): GroupCard | undefined =>
    card.sort === "outside" || card.items.length === 0 || card.items.some((item) => items.has(item))
      ? undefined
      : {
          ...card,
          status: "gone",
          trouble: undefined,
          marks: [{ text: "gone", tone: "accent" }],
          items: [],
          findings: [],
          members: undefined,
        };
  const cards = keepingPlaces(marked, before.cards, outline);
  const holds = (key: "column" | "lane", id: string): boolean => cards.some((card) => card[key] === id);
  return {
    ...now,
    cards,
    columns: keepingPlaces(now.columns, before.columns, (column) =>
      holds("column", column.id) ? { ...column, note: "gone", status: "done" as const } : undefined,
    ),
    lanes: keepingPlaces(now.lanes, before.lanes, (lane) =>
      holds("lane", lane.id) ? { ...lane, muted: true } : undefined,
    ),
  };
}
