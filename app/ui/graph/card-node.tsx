import type { Node, NodeProps } from "@xyflow/react";
import {
  Anchor,
  Box,
  Check,
  ChevronDown,
  ChevronRight,
  Cog,
  Container,
  Files,
  FileText,
  type LucideIcon,
  Minus,
  Package,
  Plug,
  Shapes,
  Webhook,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CardSort, LayoutNode } from "../../graph/types.ts";

/** `chosen` and `now` stand out, `related` belongs with them, and `aside` steps back. */
export type Emphasis = "chosen" | "now" | "related" | "aside";

type CardData = {
  node: LayoutNode;
  /** All that the picture tells of it, for a screen reader. */
  description: string;
  emphasis: Emphasis | undefined;
  /** The one card that Tab stops at. */
  active: boolean;
};

export type CardNodeType = Node<CardData>;

const ICONS: Record<Exclude<CardSort, "gate">, LucideIcon> = {
  crd: Shapes,
  custom: Box,
  operator: Cog,
  webhook: Webhook,
  hook: Anchor,
  workload: Container,
  chart: Package,
  other: FileText,
  outside: Plug,
};
const GATE_ICONS = { done: Check, refused: X, unreached: Minus, gone: Minus, unchecked: Minus };

function iconOf({ sort, status, members }: LayoutNode): { Icon: LucideIcon } {
  if (sort === "gate") return { Icon: GATE_ICONS[status] };
  return { Icon: sort === "other" && members ? Files : ICONS[sort] };
}

export function CardNode({ data }: NodeProps<CardNodeType>): ReactNode {
  return <CardButton {...data} />;
}

export function CardButton({
  node,
  description,
  emphasis,
  active,
  onClick,
}: CardData & { onClick?(): void }): ReactNode {
  const { id, sort, status, trouble, title, lines, marks, members, open, parent, name, height } = node;
  const { Icon } = iconOf(node);
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <button
      type="button"
      className="graph-card"
      data-node={id}
      data-sort={sort}
      data-status={status}
      data-trouble={trouble}
      data-emphasis={emphasis}
      data-member={parent !== undefined || undefined}
      aria-label={description}
      aria-current={emphasis === "chosen" || undefined}
      aria-expanded={members && open}
      title={name ?? [title, ...lines].join("\n")}
      onClick={onClick}
      tabIndex={active ? 0 : -1}
    >
      {sort === "gate" ? (
        <Icon size={15} strokeWidth={3} aria-hidden />
      ) : (
        <>
          <span className="graph-card-title">
            <Icon size={parent ? 13 : 15} aria-hidden />
            <span>{title}</span>
            {members && <Chevron size={13} aria-hidden />}
          </span>
          {lines.map((line, index) => (
            <span
              key={index}
              className="graph-card-line"
              data-wraps={(lines.length === 1 && height > 50) || undefined}
            >
              {line}
            </span>
          ))}
          <span className="graph-card-marks">
            {marks.map(({ text, tone }) => (
              <span key={text} data-tone={tone}>
                {text}
              </span>
            ))}
          </span>
        </>
      )}
    </button>
  );
}
