// Which cards stand under each other. A column is one or more stacks wide.
import { groupBy } from "../../collections/group-by.ts";
import type { Column, Graph, GroupCard } from "../types.ts";

/** A graph with fewer stacks has room to set loose cards side by side. */
const ROOMY_STACKS = 3;
const ROWS_BEFORE_WRAPPING = 3;

export interface Stack {
  column: Column;
  tier: number;
  /** By lane. */
  cells: Map<string, GroupCard[]>;
}

export const isBar = ({ role }: Column): boolean => role === "check" || role === "wait";

const isLoose = ({ looseFrom }: GroupCard): boolean => looseFrom !== undefined;

export function stacksOf({ columns, cards }: Graph): Stack[] {
  const byColumn = groupBy(cards, (card) => card.column);
  const tiers = new Map(
    columns.map(({ id }) => [
      id,
      [...new Set(byColumn.get(id)?.map(({ tier }) => tier))].sort((a, b) => a - b),
    ]),
  );
  let spare =
    ROOMY_STACKS - columns.filter((column) => !isBar(column)).flatMap(({ id }) => tiers.get(id)).length;

  return columns.flatMap((column) => {
    const own = byColumn.get(column.id) ?? [];
    const stacks = (tiers.get(column.id) ?? []).map((tier): Stack => ({ column, tier, cells: new Map() }));
    const rows = (stack: Stack, lane: string): number => stack.cells.get(lane)?.length ?? 0;

    for (const inLane of groupBy(own, (card) => card.lane).values()) {
      const tier = inLane.find(isLoose)?.tier;
      while (tier !== undefined && spare > 0 && inLane.length > ROWS_BEFORE_WRAPPING * stacks.length) {
        stacks.splice(stacks.findLastIndex((stack) => stack.tier === tier) + 1, 0, {
          column,
          tier,
          cells: new Map(),
        });
        spare--;
      }
    }
    for (const card of [...own.filter((each) => !isLoose(each)), ...own.filter(isLoose)]) {
      const home = stacks.find(({ tier }) => tier === card.tier);
      if (!home) continue;
      const choices = stacks.filter(({ tier }) => tier >= (card.looseFrom ?? Infinity) && tier <= card.tier);
      const stack = choices.reduce(
        (best, next) => (rows(next, card.lane) < rows(best, card.lane) ? next : best),
        home,
      );
      stack.cells.set(card.lane, [...(stack.cells.get(card.lane) ?? []), card]);
    }
    return stacks.length > 0 ? stacks : [{ column, tier: 0, cells: new Map() }];
  });
}
