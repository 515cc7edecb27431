import { ReactFlowProvider } from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import { overviewOf } from "../../graph/overview/overview.ts";
import type { Report } from "../../report/types.ts";
import { Canvas } from "../graph/canvas.tsx";
import type { Selection } from "../store/focus-slice.ts";
import { usePicture } from "./use-picture.ts";

/** The overview without its tools, and with a selection of its own. */
export function OverviewPicture({ report }: { report: Report }): ReactNode {
  const overview = useMemo(() => overviewOf(report), [report]);
  const [selection, select] = useState<Selection>();
  const picture = usePicture(report, overview, { selection, select });
  return (
    <ReactFlowProvider>
      <Canvas label="Overview" {...picture} />
    </ReactFlowProvider>
  );
}
