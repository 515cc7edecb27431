import type { KeyboardEvent, PointerEvent, ReactNode } from "react";

const KEY_STEP = 24;
const LEAST_PERCENT = 12;
const MOST_PERCENT = 65;

interface Props {
  label: string;
  /** The edge of its parent that it lies on and moves. */
  edge: "right" | "top";
  /** The parent's share of the window, once the user has set one. */
  percent: number | undefined;
  onResize(percent: number | undefined): void;
}

/** Resizes its parent by pointer or arrow keys. A double click gives back the usual size. */
export function Splitter({ label, edge, percent, onResize }: Props): ReactNode {
  function resize(splitter: HTMLElement, sizeFrom: (parent: DOMRect) => number): void {
    const parent = splitter.parentElement?.getBoundingClientRect();
    if (!parent) return;
    const share = (100 * sizeFrom(parent)) / (edge === "right" ? innerWidth : innerHeight);
    onResize(Math.max(LEAST_PERCENT, Math.min(share, MOST_PERCENT)));
  }

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    resize(currentTarget, ({ left, bottom }) => (edge === "right" ? clientX - left : bottom - clientY));
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(
      event.currentTarget,
      ({ width, height }) => (edge === "right" ? width : height) + direction * KEY_STEP,
    );
  }

  return (
    <div
      className="splitter"
      data-edge={edge}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- an hr cannot be operated
      role="separator"
      aria-label={label}
      aria-orientation={edge === "right" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(percent ?? 30)}
      aria-valuetext={percent === undefined ? "the usual size" : `${Math.round(percent)}% of the window`}
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a separator that moves is a control
      tabIndex={0}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onDoubleClick={() => onResize(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
