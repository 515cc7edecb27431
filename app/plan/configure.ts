// Which values and defaults an operation works with.
import { withEdits } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";
import type { Scenario } from "./scenario.ts";
import type { Release } from "./trace.ts";

/** With no values of its own, an upgrade keeps the release's. */
export function valuesInForce({ flags, values }: Scenario, previous: Release | undefined): ValueSource[] {
  const reuses = previous && !flags.resetValues && (flags.reuseValues || values.length === 0);
  return reuses ? [...previous.scenario.values, ...values] : values;
}

/** --reuse-values also puts the old chart's defaults in place of the new one's. */
export function configure(
  source: ChartSource,
  scenario: Scenario,
  previous: Release | undefined,
): ResolvedChart {
  const { reuseValues, resetValues } = scenario.flags;
  const chart =
    previous && reuseValues && !resetValues
      ? withEdits(source, new Map([["values.yaml", previous.source.files.get("values.yaml") ?? null]]))
      : source;
  return resolveChart(chart, valuesInForce(scenario, previous), scenario.helm);
}
