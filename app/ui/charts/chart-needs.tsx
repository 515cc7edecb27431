import { ReactFlowProvider } from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import { layOut } from "../../graph/layout/layout.ts";
import type { Graph } from "../../graph/types.ts";
import { Canvas } from "../graph/canvas.tsx";
import type { Emphasis } from "../graph/card-node.tsx";

const WHOLE = { key: "", at: [] };

/** Which chart needs which. A click on one lights up its neighbours. */
export function ChartNeeds({ graph }: { graph: Graph }): ReactNode {
  const layout = useMemo(() => layOut(graph), [graph]);
  const [chosen, setChosen] = useState<string>();
  const emphasis = useMemo(() => {
    const related = graph.edges.flatMap(({ from, to }) => (from === chosen ? to : to === chosen ? from : []));
    const emphasisOf = (id: string): Emphasis =>
      id === chosen ? "chosen" : related.includes(id) ? "related" : "aside";
    return new Map(related.length > 0 ? graph.cards.map(({ id }) => [id, emphasisOf(id)]) : []);
  }, [graph, chosen]);
  return (
    <div className="chart-needs" style={{ height: layout.height + 24 }}>
      <ReactFlowProvider>
        <Canvas
          label="Needs between charts"
          still
          layout={layout}
          closed={layout}
          aim={WHOLE}
          emphasis={emphasis}
          onPick={(node) => setChosen(node?.id)}
        />
      </ReactFlowProvider>
    </div>
  );
}
