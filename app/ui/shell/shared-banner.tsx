import { Link } from "lucide-react";
import type { ReactNode } from "react";
import type { SharedReport } from "../../report/shared.ts";
import { Button } from "../controls/button.tsx";
import { pickFiles } from "../intake/file-inputs.tsx";
import { holdChart } from "../intake/read-chart.ts";
import { workFromShared } from "../store/shared-work.ts";
import { useStore } from "../store/store.ts";
import { hasScenario, type Workspace } from "../store/workspace.ts";

async function openIncludedChart(shared: SharedReport): Promise<void> {
  const { includedUpload } = await import("../intake/included-upload.ts");
  useStore.getState().goLive(workFromShared(shared, holdChart(await includedUpload(shared))));
}

export function SharedBanner(): ReactNode {
  const shared = useStore((state) => state.shared);
  const behind = useStore((state) => state.workspace.source && state.behind);
  if (shared) return <OnShared shared={shared} />;
  return behind && hasScenario(behind.work) && <OwnWorkBehind behind={behind} />;
}

function OnShared({ shared }: { shared: SharedReport }): ReactNode {
  const work = useStore((state) => state.goodWork);
  const noun = shared.report.stack ? "repository" : "chart";
  const { takeInput, goLive, goBack } = useStore.getState();
  return (
    <div className="shared-banner">
      <Link size={14} aria-hidden />
      <p>
        <strong>A shared report.</strong>{" "}
        {shared.chartFiles ? "It includes its chart." : `Drop the ${noun} to change values and apply fixes.`}
        {shared.omitted.length > 0 && ` Left out to fit the link: ${shared.omitted.join(", ")}.`}
      </p>
      <div className="row">
        {work.charts.chart ? (
          <Button onClick={() => goLive(work)}>Go on with {work.charts.chart.upload.name}</Button>
        ) : shared.chartFiles ? (
          <Button onClick={() => takeInput(() => openIncludedChart(shared))}>Make it live</Button>
        ) : (
          <Button onClick={() => pickFiles(shared.report.stack ? "folder" : "chart")}>
            Choose the {noun}…
          </Button>
        )}
        <Button variant="quiet" onClick={goBack}>
          Close report
        </Button>
      </div>
    </div>
  );
}

function OwnWorkBehind({ behind }: { behind: Workspace }): ReactNode {
  return (
    <div className="shared-banner">
      <Link size={14} aria-hidden />
      <p>
        <strong>This started from the sender's scenario.</strong> Your own values and flags
        {behind.chartName && ` for ${behind.chartName}`} are kept.
      </p>
      <Button onClick={useStore.getState().goBack}>Back to my work</Button>
    </div>
  );
}
