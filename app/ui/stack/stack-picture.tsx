import { ReactFlowProvider } from "@xyflow/react";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Report, StackSummary } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { Canvas } from "../graph/canvas.tsx";
import { OverviewPicture } from "../order/overview-picture.tsx";
import { Legend } from "./legend.tsx";
import { useStackPicture } from "./use-stack-picture.ts";
import "./stack.css";

/** For a slide: the stack without its tools. A click opens a part here, and leaves the page behind as it is. */
export function StackPicture({ report, stack }: { report: Report; stack: StackSummary }): ReactNode {
  const picture = useStackPicture(report, stack, {});
  const [name, setName] = useState<string>();
  const own = stack.parts.find((part) => part.name === name)?.reports[0];
  if (own) {
    return (
      <>
        <div className="row">
          <Button icon={ArrowLeft} onClick={() => setName(undefined)}>
            Whole stack
          </Button>
          <strong>{name}</strong>
        </div>
        <OverviewPicture report={own} />
      </>
    );
  }
  return (
    <ReactFlowProvider>
      <Canvas label="Stack" {...picture} onPick={(node) => setName(node?.id)} />
      <Legend layout={picture.layout} stack={stack} />
    </ReactFlowProvider>
  );
}
