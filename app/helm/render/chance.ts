import type { Environment } from "../../gotemplate/functions.ts";

type Randomness = Environment["randomness"];

const FIXED_TIME = Date.UTC(2026, 0, 1);
const DAY_AND_A_BIT = 90_061_000;
/** The most that `getRandomValues` fills at once. */
const QUOTA = 65_536;

export function clock(randomness: Randomness, later = false): () => number {
  return randomness === "real" ? Date.now : () => FIXED_TIME + (later ? DAY_AND_A_BIT : 0);
}

/** Each template has its own seed, so switching one on does not change what another draws. */
export function randomSource(randomness: Randomness, seed: string): Environment["randomBytes"] {
  if (randomness === "real") return realBytes;
  let state: number | undefined;
  return (count) =>
    Uint8Array.from({ length: count }, () => {
      state ??= Array.from(seed).reduce(
        (hash, character) => Math.imul(hash, 31) + character.charCodeAt(0),
        1,
      );
      state = (state + 0x9e3779b9) | 0;
      const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 24;
    });
}

function realBytes(count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  for (let at = 0; at < count; at += QUOTA) crypto.getRandomValues(bytes.subarray(at, at + QUOTA));
  return bytes;
}
