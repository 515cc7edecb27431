import { type ReactNode, useMemo } from "react";
import { chartNeedsOf } from "../../graph/overview/chart-needs.ts";
import type { ChartUse } from "../../helm/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Report } from "../../report/types.ts";
import { EmptyState } from "../controls/empty-state.tsx";
import { Sheet } from "../controls/sheet.tsx";
import { selectedObjectIds } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ChartCard } from "./chart-card.tsx";
import { chartFacts } from "./chart-facts.ts";
import { ChartNeeds } from "./chart-needs.tsx";
import { togglingSets } from "./toggle.ts";
import { Package } from "lucide-react";
import "./charts.css";

export default function ChartsView(): ReactNode {
  const report = useStore((state) => state.report);
  if (!report) return null;
  if (report.charts.length === 0) {
    return (
      <EmptyState icon={Package} title="No dependency graph">
        Helm stops before it has worked out the subcharts.
      </EmptyState>
    );
  }
  return <Charts report={report} />;
}

function hint(subcharts: ChartUse[], live: boolean): string {
  if (!subcharts.some((chart) => chart.enabledBy)) return "";
  return live
    ? "Click one to switch it on or off."
    : "This is a shared report: drop the chart to switch them.";
}

function Charts({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const selection = useStore((state) => state.selection);
  const setValues = useStore((state) => state.setValues);
  const needs = useMemo(() => chartNeedsOf(report), [report]);
  const facts = useMemo(() => chartFacts(report, needs), [report, needs]);
  const children = useMemo(() => groupBy(report.charts, (chart) => chart.parent), [report]);
  const ids = new Set(selectedObjectIds(report, selection));
  const selected = new Set(report.objects.filter(({ id }) => ids.has(id)).map(({ chart }) => chart));

  function branch(parent?: ChartUse): ReactNode {
    const charts = children.get(parent?.id);
    if (!charts) return null;
    return (
      <ul
        className={parent ? "chart-branch" : "chart-tree"}
        aria-label={parent && `Subcharts of ${parent.alias ?? parent.name}`}
      >
        {charts.map((chart) => (
          <li key={chart.id}>
            <ChartCard
              chart={chart}
              facts={facts.get(chart.id)}
              parentOff={parent?.enabled === false}
              selected={selected.has(chart.id)}
              onToggle={() => setValues(togglingSets(chart, report.charts))}
            />
            {branch(chart)}
          </li>
        ))}
      </ul>
    );
  }

  const subcharts = report.charts.filter((chart) => chart.parent);
  const off = subcharts.filter((chart) => !chart.enabled).length;
  const bar = (
    <p>
      {subcharts.length > 0 ? counted(subcharts.length, "subchart") : "No subcharts"}
      {off > 0 && `, ${off} off`}. <span className="muted">{hint(subcharts, live)}</span>
    </p>
  );
  return (
    <Sheet label="Dependency graph" bar={bar}>
      <div className="charts-body">
        {branch()}
        {needs.edges.length > 0 && <ChartNeeds graph={needs} />}
      </div>
    </Sheet>
  );
}
