// The heights of linked cards in columns: each as near to its neighbours as the others in its column allow.

/** A card, or the place where the edges of one supply pass through a column. */
export interface Slot {
  height: number;
  /** Its middle. */
  y: number;
  left: Slot[];
  right: Slot[];
}

const SWEEPS = 6;

/** Sorts each column, and sets every `y`. The highest slot starts at 0. */
export function levelOut(columns: Slot[][]): void {
  for (const slots of columns) settle(slots, () => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const slots of columns.toReversed()) approach(slots, ({ right }) => right);
    for (const slots of columns) approach(slots, ({ left }) => left);
  }
  // A supply of many stands in their middle.
  for (const slots of columns.toReversed()) approach(slots, ({ left, right }) => (left.length ? [] : right));
  const top = columns.flat().reduce((least, { y, height }) => Math.min(least, y - height / 2), Infinity);
  for (const slot of columns.flat()) slot.y = Math.round(slot.y - top);
}

function approach(slots: Slot[], neighbours: (slot: Slot) => Slot[]): void {
  const wishes = new Map(
    slots.map((slot) => {
      const others = neighbours(slot);
      return [slot, others.length ? others.reduce((sum, { y }) => sum + y, 0) / others.length : slot.y];
    }),
  );
  const wishOf = (slot: Slot): number => wishes.get(slot) ?? 0;
  settle(
    slots.sort((a, b) => wishOf(a) - wishOf(b)),
    wishOf,
  );
}

/** Slots that would overlap join into a block, which stands where its members wish on average. */
function settle(slots: Slot[], wishOf: (slot: Slot) => number): void {
  const blocks: { members: Slot[]; top: number; height: number }[] = [];
  for (const slot of slots) {
    let block = { members: [slot], top: wishOf(slot) - slot.height / 2, height: slot.height };
    for (let above; (above = blocks.at(-1)) && above.top + above.height > block.top; blocks.pop()) {
      const members = [...above.members, ...block.members];
      const tops = above.top * above.members.length + (block.top - above.height) * block.members.length;
      block = { members, top: tops / members.length, height: above.height + block.height };
    }
    blocks.push(block);
  }
  for (const { members, top } of blocks)
    members.reduce((y, slot) => {
      slot.y = y + slot.height / 2;
      return y + slot.height;
    }, top);
}
