// Green means checked.
import type { Outcome, Report, Verdict } from "./types.ts";
import { TONES } from "./wording.ts";

export function toneOf({ verdict, partial }: Pick<Outcome, "verdict" | "partial">): (typeof TONES)[Verdict] {
  return partial && TONES[verdict] === "ok" ? "warning" : TONES[verdict];
}

export function uncheckedLines({ unchecked = [] }: Report): string[] {
  return unchecked.map(({ what, why }) => `Not checked: ${what}. ${why}`);
}
