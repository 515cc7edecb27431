import { Link } from "lucide-react";
import type { ReactNode } from "react";
import type { SharedReport } from "../../report/shared.ts";
import { Button } from "../controls/button.tsx";
import { leaveLink, linkInAddress } from "../effects/start.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { holdChart } from "../intake/read-chart.ts";
import { workFromShared } from "../store/shared-work.ts";
import { useStore } from "../store/store.ts";

async function openIncludedChart(shared: SharedReport): Promise<void> {
  const { includedUpload } = await import("../intake/included-upload.ts");
  useStore.getState().goLive(workFromShared(shared, holdChart(await includedUpload(shared))));
}

export function SharedBanner(): ReactNode {
  const shared = useStore((state) => state.shared);
  const takeInput = useStore((state) => state.takeInput);
  const closeShared = useStore((state) => state.closeShared);
  if (!shared) return null;
  return (
    <div className="shared-banner">
      <Link size={14} aria-hidden />
      <p>
        <strong>A shared report.</strong>{" "}
        {shared.chartFiles ? "It includes its chart." : "Drop the chart to change values and apply fixes."}
        {shared.omitted.length > 0 && ` Left out to fit the link: ${shared.omitted.join(", ")}.`}
      </p>
      <div className="row">
        {shared.chartFiles ? (
          <Button onClick={() => takeInput(() => openIncludedChart(shared))}>Make it live</Button>
        ) : (
          <Button onClick={() => pickFiles("chart")}>Choose the chart…</Button>
        )}
        <Button variant="quiet" onClick={linkInAddress() ? leaveLink : closeShared}>
          Close report
        </Button>
      </div>
    </div>
  );
}
