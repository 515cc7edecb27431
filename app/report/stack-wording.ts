// How the exports, the command and the page put a stack's facts into words.
import type { Report } from "./types.ts";

/** One line for each stage. */
export function stageLines({ order = [], stack }: Report): string[] {
  const unread = new Set(
    stack?.parts.filter(({ verdict }) => verdict === "unchecked").map(({ name }) => name),
  );
  return order.map(
    (names, index) =>
      `Stage ${index + 1}: ${names.map((name) => (unread.has(name) ? `${name} (not checked)` : name)).join(", ")}`,
  );
}

export function standInLines({ stack }: Report): string[] {
  return (stack?.standIns ?? []).map(({ what, why }) => `For ${what}. ${why}`);
}
