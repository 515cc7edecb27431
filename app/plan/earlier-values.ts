// Which values the install before an upgrade is taken to have had.
import { withEdits } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { loadChart } from "../helm/chart/load.ts";
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import type { Charts, Scenario } from "./scenario.ts";

/** People keep their values from one version of a chart to the next. Where the chart stays, the values are the change. */
export function earlierValues({ chart, previous = chart }: Charts, scenario: Scenario): ValueSource[] {
  const { values, previousValues, helm } = scenario;
  if (previousValues.length > 0 || values.length === 0) return previousValues;
  return isSameChart(chart, previous, helm) ? [] : values;
}

/** `helm package` lays Chart.yaml out anew, so that file counts by what it says. */
function isSameChart(one: ChartSource, other: ChartSource, helm: HelmVersion): boolean {
  const metadata = (source: ChartSource): string => JSON.stringify(loadChart(source, helm).metadata);
  const rest = (source: ChartSource): string => withEdits(source, new Map([["Chart.yaml", null]])).sha256;
  return one === other || (metadata(one) === metadata(other) && rest(one) === rest(other));
}
