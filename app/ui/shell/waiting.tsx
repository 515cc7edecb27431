import type { ReactNode } from "react";
import { Releases } from "../cluster/releases.tsx";
import { Changes } from "../scenario/changes.tsx";
import { FlagsBox } from "../scenario/flags-box.tsx";
import { useStore } from "../store/store.ts";

/** What the start page holds for the next chart. Each part can be changed, in case it is what stops one. */
export function Waiting(): ReactNode {
  const { charts, flagsLine, cluster } = useStore((state) => state.work);
  const chartName = useStore((state) => state.workspace.chartName);
  return (
    <div className="waiting">
      {charts.chart && <p>{charts.chart.upload.name} opens once you change what stopped it.</p>}
      {!charts.chart && chartName && <p>Drop {chartName} to go on with your decisions.</p>}
      <Releases />
      {(flagsLine || cluster.length > 0) && <FlagsBox entered={flagsLine} />}
      <Changes />
    </div>
  );
}
