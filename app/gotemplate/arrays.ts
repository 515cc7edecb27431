export const NONE: readonly never[] = [];

/** An array that was pushed to has room for sixteen more, and a tree keeps many thousands of short ones. */
export function compact<Item>(items: Item[]): readonly Item[] {
  return items.length > 0 ? items.slice() : NONE;
}

/** Many times quicker than setting `length`, where there is little or nothing to drop. */
export function shorten(items: unknown[], length: number): void {
  while (items.length > length) items.pop();
}
