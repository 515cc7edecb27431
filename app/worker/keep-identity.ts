/**
 * `next`, with each item that `last` also has replaced by that very object. Messages between threads are
 * copies, which would miss every cache that goes by identity.
 */
export function keepIdentity<Item>(next: Item[], last: Item[]): Item[] {
  const known = new Map(last.map((item) => [JSON.stringify(item), item]));
  const kept = next.map((item) => known.get(JSON.stringify(item)) ?? item);
  return kept.length === last.length && kept.every((item, index) => item === last[index]) ? last : kept;
}
