import type { Report } from "./types.ts";

export function uncheckedLines({ unchecked = [] }: Report): string[] {
  return unchecked.map(({ what, why }) => `Not checked: ${what}. ${why}`);
}
