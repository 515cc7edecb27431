import { ArrowLeftRight, ArrowRight, FolderOpen, GitCompareArrows, OctagonX, Upload, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ChartIdentity, Report } from "../../report/types.ts";
import { chartTitle } from "../../report/wording.ts";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FileButton } from "../controls/file-button.tsx";
import { Sheet } from "../controls/sheet.tsx";
import { loadPrevious } from "../intake/load.ts";
import { clearPrevious } from "../scenario/changes.tsx";
import { useStore } from "../store/store.ts";
import { CrdChanges } from "./crd-changes.tsx";
import { DataLoss, FindingChanges, ObjectChanges } from "./other-changes.tsx";
import "./compare.css";

export default function CompareView(): ReactNode {
  const report = useStore((state) => state.report);
  const pending = useStore(({ live, busy, complete }) => live && (busy || !complete));
  if (!report) return null;
  if (!(report.previousChart ?? report.comparison)) return <Invitation report={report} />;
  const { comparison, scenario } = report;
  return (
    <Sheet
      label="Comparison"
      bar={scenario.fromRevision ? <Revisions report={report} /> : <Versions report={report} />}
    >
      {report.outcome.succeeds || <Failure operation={scenario.operation} />}
      <DataLoss report={report} />
      {comparison ? (
        <>
          <CrdChanges report={report} changes={comparison.crds} />
          {scenario.fromRevision === undefined && (
            <FindingChanges report={report} findings={comparison.findings} />
          )}
          <ObjectChanges report={report} comparison={comparison} />
        </>
      ) : (
        <output className="sheet-note muted">
          {pending ? "Comparing…" : "This report holds no comparison."}
        </output>
      )}
    </Sheet>
  );
}

function Failure({ operation }: { operation: string }): ReactNode {
  return (
    <div className="compare-loss" data-tone="error">
      <h3>
        <OctagonX size={15} aria-hidden />
        This {operation} fails, so what is marked “blocked” does not happen
      </h3>
    </div>
  );
}

function Invitation({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const buttons = (
    <div className="compare-pick">
      <FileButton
        variant="primary"
        icon={Upload}
        inputLabel="Previous chart"
        disabled={!live}
        onFiles={loadPrevious}
      >
        Choose an archive
      </FileButton>
      <FileButton
        icon={FolderOpen}
        pick="folder"
        inputLabel="Previous chart folder"
        disabled={!live}
        onFiles={loadPrevious}
      >
        Choose a folder
      </FileButton>
    </div>
  );
  return (
    <div className="compare-invitation">
      <EmptyState
        icon={GitCompareArrows}
        title={live ? "Drop the version that you run now" : "Nothing to compare"}
        action={buttons}
      >
        {live
          ? `See what the upgrade to ${report.chart.version} changes in CRDs and their schemas, what it deletes, and whether it can lose data. If you drop the newer one, swap them afterwards.`
          : "This shared report is not of an upgrade. Drop its chart to make it live, then a second one here."}
      </EmptyState>
    </div>
  );
}

function Revisions({ report: { chart, previousChart = chart, scenario } }: { report: Report }): ReactNode {
  return (
    <p className="sheet-summary compare-versions">
      <b>Revision {scenario.fromRevision}</b> {chartTitle(previousChart)}
      <ArrowRight size={14} aria-label="to" />
      <b>{scenario.toRevision ? `Revision ${scenario.toRevision}` : "This chart"}</b> {chartTitle(chart)}
    </p>
  );
}

function Versions({ report: { chart, previousChart } }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const held = useStore((state) => state.work.charts.previous !== undefined);
  const swapCharts = useStore((state) => state.swapCharts);
  const from = previousChart ?? chart;
  const name = (identity: ChartIdentity): string =>
    from.version === chart.version && from.sha256 !== chart.sha256
      ? `${identity.version} (${identity.sha256.slice(0, 7)})`
      : identity.version;
  return (
    <>
      <p className="sheet-summary compare-versions">
        {from.name} <b>{name(from)}</b>
        <ArrowRight size={14} aria-label="upgraded to" />
        {from.name !== chart.name && chart.name}{" "}
        <b>{from.sha256 === chart.sha256 ? "itself" : name(chart)}</b>
      </p>
      {live ? (
        <div className="compare-pick">
          {held && (
            <Button variant="quiet" icon={ArrowLeftRight} onClick={swapCharts}>
              Swap
            </Button>
          )}
          <FileButton variant="quiet" icon={Upload} inputLabel="Previous chart" onFiles={loadPrevious}>
            {held ? "Replace older" : "Choose the older chart"}
          </FileButton>
          <Button variant="quiet" icon={X} onClick={clearPrevious}>
            Stop comparing
          </Button>
        </div>
      ) : (
        <span className="muted">Shared report: drop the charts to swap or replace them.</span>
      )}
    </>
  );
}
