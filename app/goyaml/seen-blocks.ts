// A CRD's schema cannot refer to another, so generators write out the same block, such as a pod's, again and
// again, within a file and across files. Comparing text is far cheaper than reading it.
import type { Json } from "../json/value.ts";

export interface Block {
  /** Whole lines. */
  text: string;
  /** The column of the key that it stands under. */
  parent: number;
  value: Json;
}

/** Little but the inside of a schema is as deep and as long as this. */
export const SEEN_FROM_DEPTH = 8;
export const SEEN_FROM_LENGTH = 500;
const BLOCKS_PER_KEY = 12;
/** A block keeps its whole document in memory. */
const MAX_CHARACTERS_HELD = 20_000_000;

/** By their depth, then by the key that they stand under. */
let seen: Map<string, Block[]>[] = [];
let charactersHeld = 0;

export function blocksUnder(key: string, depth: number): Block[] | undefined {
  return seen[depth]?.get(key);
}

export function keepBlock(key: string, depth: number, block: Block): void {
  const blocks = blocksUnder(key, depth);
  if (!blocks) (seen[depth] ??= new Map()).set(key, [block]);
  else if (blocks.unshift(block) > BLOCKS_PER_KEY) blocks.pop();
}

/** Called for each document before it is read. */
export function makeRoomFor(text: string): void {
  charactersHeld += text.length;
  if (charactersHeld <= MAX_CHARACTERS_HELD) return;
  seen = [];
  charactersHeld = text.length;
}
