import type { Node, NodeProps } from "@xyflow/react";
import {
  Anchor,
  Box,
  Cable,
  Check,
  ChevronDown,
  ChevronRight,
  CircleDashed,
  FileText,
  type LucideIcon,
  Minus,
  Plug,
  Shapes,
  Webhook,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../report/counted.ts";
import type { LayoutNode } from "../../report/layout-types.ts";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import type { Tense } from "./moments.ts";

export type CardNodeType = Node<{
  node: LayoutNode;
  /** All that the picture tells of it, for a screen reader. */
  description: string;
  selected: boolean;
  /** The one card that Tab stops at. */
  active: boolean;
  tense: Tense | undefined;
}>;

const ROLE_ICONS = { crd: Shapes, custom: Box, webhook: Webhook, "api-service": Cable, other: FileText };
const GATE_ICONS = { done: Check, refused: X, unreached: Minus };

function iconOf({ type, open, role, status, objects }: LayoutNode): { Icon: LucideIcon } {
  if (type === "gate") return { Icon: GATE_ICONS[status] };
  if (type === "fold") return { Icon: open ? ChevronDown : ChevronRight };
  if (type === "outside") return { Icon: Plug };
  if (type === "empty") return { Icon: CircleDashed };
  return { Icon: role === "other" && objects[0]?.hook ? Anchor : ROLE_ICONS[role] };
}

function toneOf({ severity, tag, open }: LayoutNode): "error" | "warning" | undefined {
  if (open) return undefined;
  if (severity === "error" || severity === "warning") return severity;
  return tag?.alarming ? "error" : undefined;
}

export function CardNode({
  data: { node, description, selected, active, tense },
}: NodeProps<CardNodeType>): ReactNode {
  const { Icon } = iconOf(node);
  return (
    <button
      type="button"
      className="order-card"
      data-node={node.id}
      data-type={node.type}
      data-role={node.role}
      data-status={node.status}
      data-trouble={toneOf(node)}
      data-tense={tense}
      aria-label={description}
      aria-current={selected || undefined}
      aria-expanded={node.open}
      title={
        node.type === "object"
          ? `${node.objects[0]?.kind}/${node.objects[0]?.name}`
          : `${node.title}: ${node.caption}`
      }
      tabIndex={active ? 0 : -1}
    >
      <Icon size={node.type === "gate" ? 15 : 13} strokeWidth={node.type === "gate" ? 2.75 : 2} aria-hidden />
      {node.type !== "gate" && (
        <>
          <span className="order-card-title">{node.title}</span>
          <span className="order-card-caption">
            <bdi>{node.caption}</bdi>
          </span>
          {node.turn && <span className="order-card-turn">#{node.turn}</span>}
          {!node.open && <Tag node={node} />}
        </>
      )}
    </button>
  );
}

function Tag({ node }: { node: LayoutNode }): ReactNode {
  const { tag, severity, findings, type } = node;
  if (!tag && !severity) return null;
  const worst = findings.filter((finding) => finding.severity === severity).length;
  const tally = severity && (type === "fold" || worst > 1) ? counted(worst, severity) : undefined;
  const words = tally ? [tally, tag?.text] : [tag?.text ?? (severity === "note" ? undefined : severity)];
  return (
    <span className="order-card-tag" data-tone={toneOf(node) ?? (tag ? "neutral" : "note")}>
      {severity && <SeverityIcon severity={severity} size={11} />}
      {words.filter(Boolean).join(" · ")}
    </span>
  );
}
