import { type ReactNode, useMemo } from "react";
import type { Layout, LayoutNode } from "../../graph/types.ts";
import { CardButton, type Emphasis } from "./card-node.tsx";
import { needsOf, nodeDescriber } from "./describe-node.ts";
import "./outline.css";

interface Props {
  layout: Layout;
  emphasis: ReadonlyMap<string, Emphasis>;
  onPick(node: LayoutNode): void;
}

/** A layout from top to bottom, with its lanes and edges in words, for a screen too narrow to read it across. */
export function Outline({ layout, emphasis, onPick }: Props): ReactNode {
  const describe = useMemo(() => nodeDescriber(layout), [layout]);
  const lanes = new Map(layout.lanes.length > 1 ? layout.lanes.map(({ id, title }) => [id, title]) : []);
  return (
    <ol className="outline" aria-label="Outline">
      {layout.columns.map(({ id, label, note, status }) => (
        <li key={id} data-status={status}>
          <p>
            <strong>{label}</strong> {note}
          </p>
          {layout.nodes
            .filter(({ column, sort }) => column === id && sort !== "gate")
            .map((node) => (
              <div
                key={node.id}
                className="outline-card"
                data-member={node.parent !== undefined || undefined}
              >
                {!node.parent && (
                  <p>{[lanes.get(node.lane), ...needsOf(node, layout)].filter(Boolean).join(" · ")}</p>
                )}
                <CardButton
                  node={node}
                  description={describe(node)}
                  emphasis={emphasis.get(node.id)}
                  active
                  onClick={() => onPick(node)}
                />
              </div>
            ))}
        </li>
      ))}
    </ol>
  );
}
