import { type ReactNode, useState } from "react";

/** The first items of a list that may have thousands, and a button for more. `atLeast` of them always show. */
export function useLongList<Item>(
  items: Item[],
  first: number,
  atLeast = 0,
): [shown: Item[], more: ReactNode] {
  const [asked, setAsked] = useState(first);
  const count = Math.max(asked, atLeast);
  const rest = items.length - count;
  const step = Math.min(rest, 500);
  const more = rest > 0 && (
    <button type="button" className="link sheet-more" onClick={() => setAsked(count + step)}>
      Show {step} more{rest > step && ` of ${rest.toLocaleString("en")}`}
    </button>
  );
  return [items.slice(0, count), more];
}
