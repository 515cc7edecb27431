import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { useStore } from "../store/store.ts";
import "./detail.css";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="detail-section">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}

const FIRST_ITEMS = 5;
const MORE_ITEMS = 200;

interface ShortListProps<Item> {
  items: Item[];
  show(item: Item): ReactNode;
  className?: string;
}

/** One finding can touch hundreds of objects. */
export function ShortList<Item>({ items, show, className }: ShortListProps<Item>): ReactNode {
  const [limit, setLimit] = useState(FIRST_ITEMS);
  if (!items.length) return null;
  const shown = items.length === limit + 1 ? items : items.slice(0, limit);
  return (
    <ul className={className ?? "short-list"}>
      {shown.map((item, index) => (
        <li key={index}>{show(item)}</li>
      ))}
      {shown.length < items.length && (
        <li>
          <button type="button" className="link" onClick={() => setLimit(limit + MORE_ITEMS)}>
            and {items.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}

/** Without an id the object is not in the graph, and there is nothing to open. */
export function ObjectLink({ id, label }: { id: string | undefined; label: string }): ReactNode {
  const select = useStore((state) => state.select);
  const text = label.replace(/^CustomResourceDefinition\//, "CRD ");
  if (id === undefined) return text;
  return (
    <button type="button" className="link" onClick={() => select({ kind: "object", id })}>
      {text}
    </button>
  );
}

const TEXT_ENTRY = "input, textarea, [role=textbox]:not([aria-readonly])";

/** For the pane that shows the selection: Escape closes it, and on a narrow screen a tap scrolls to it. */
export function usePane(shownId: string | undefined): { pane: RefObject<HTMLElement | null>; close(): void } {
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    if (shownId === undefined) return undefined;
    // Typing a value can change the selection too.
    if (!document.activeElement?.closest(TEXT_ENTRY)) pane.current?.scrollIntoView({ block: "nearest" });
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, [shownId]);

  return { pane, close };
}

function close(): void {
  const cameFrom = document.querySelector<HTMLElement>(
    '.finding-list [aria-current="true"], .tabs [aria-selected="true"]',
  );
  if (document.activeElement?.closest(".finding-pane, .dock")) cameFrom?.focus();
  useStore.getState().select(undefined);
}

function closeOnEscape({ key, target, defaultPrevented }: KeyboardEvent): void {
  const hasOwnUse = target instanceof Element && target.closest(`dialog, [role=menu], ${TEXT_ENTRY}`);
  if (key === "Escape" && !defaultPrevented && !hasOwnUse) close();
}
