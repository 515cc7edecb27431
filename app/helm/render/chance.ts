import type { Chance } from "../../gotemplate/frame.ts";
import type { Environment } from "../../gotemplate/functions.ts";

type Randomness = Environment["randomness"];

const FIXED_TIME = Date.UTC(2026, 0, 1);
const DAY_AND_A_BIT = 90_061_000;
/** The most that `getRandomValues` fills at once. */
const QUOTA = 65_536;

export function clock(randomness: Randomness, later = false): () => number {
  return randomness === "real" ? Date.now : () => FIXED_TIME + (later ? DAY_AND_A_BIT : 0);
}

/** The next bytes that follow from the seed. */
export function seededBytes(chance: Chance, count: number): Uint8Array {
  const start = Array.from(chance.seed).reduce(
    (hash, character) => Math.imul(hash, 31) + character.charCodeAt(0),
    1,
  );
  return Uint8Array.from({ length: count }, () => {
    const state = (start + Math.imul(++chance.taken, 0x9e3779b9)) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 24;
  });
}

export function seededSource(seed: string): Environment["randomBytes"] {
  const chance = { seed, taken: 0 };
  return (count) => seededBytes(chance, count);
}

export function realBytes(count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  for (let at = 0; at < count; at += QUOTA) crypto.getRandomValues(bytes.subarray(at, at + QUOTA));
  return bytes;
}
