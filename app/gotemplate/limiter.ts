import { LimitError } from "../errors/input.ts";

const MAX_STEPS = 10_000_000;
const MAX_STRING = 64 * 2 ** 20;
const MAX_ITEMS = 2_000_000;
const MAX_TOTAL_TEXT = 2 ** 30;

export function checkStringLength(length: number): void {
  if (length > MAX_STRING) throw new LimitError("A template makes a string past the limit of 64 MiB.");
}

/** Bounds the work of one render. Whatever can make much from little asks here first. */
export class Limiter {
  steps = 0;
  characters = 0;

  /** Work that was done earlier counts as if it were done again, so that no limit depends on what came before. */
  spend({ steps, characters }: { steps: number; characters: number }): void {
    this.step(steps);
    this.addCharacters(characters);
  }

  /** An action, a turn of a loop, or work of about that size. */
  step(count = 1): void {
    this.steps += Math.floor(count);
    if (this.steps > MAX_STEPS) throw new LimitError("The templates run past the limit of 10 million steps.");
  }

  /** A function is handed a string or list of this length, and may go through it. */
  scan(length: number): void {
    this.step(length / 128);
  }

  /** A string of this length is made. The engine charges for each one that a function returns. */
  text(length: number): void {
    checkStringLength(length);
    this.addCharacters(length);
  }

  /** A list or map of this size is made. The engine charges for each list that a function returns. */
  items(count: number): void {
    if (count > MAX_ITEMS) throw new LimitError("A template makes a list past the limit of 2 million items.");
    this.step(count / 64);
  }

  private addCharacters(count: number): void {
    this.characters += count;
    if (this.characters > MAX_TOTAL_TEXT)
      throw new LimitError("The templates make text past the limit of 1 GiB in all.");
  }
}
