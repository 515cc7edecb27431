// Which values and defaults an operation works with.
import type { ChartSource } from "../archive/types.ts";
import { fromJson, toJson, type GoMap } from "../gotemplate/value.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";
import { coalesce } from "../helm/values/coalesce.ts";
import { readGivenValues } from "../helm/values/given-values.ts";
import { objectAt } from "../kube/edit.ts";
import type { Scenario } from "./scenario.ts";
import type { Release } from "./trace.ts";

/** With no values of its own, an upgrade keeps the release's. */
function reusesValues({ flags, values, helm }: Scenario): boolean {
  if (flags.resetValues) return false;
  return flags.reuseValues || flags.resetThenReuseValues || readGivenValues(values, helm).size === 0;
}

export function valuesInForce(scenario: Scenario, previous: Release | undefined): ValueSource[] {
  return previous && reusesValues(scenario)
    ? [...previous.scenario.values, ...scenario.values]
    : scenario.values;
}

/** A release is stored as JSON, so every number comes back as a float. */
function asStored(values: GoMap): GoMap {
  return fromJson(objectAt(toJson(values)));
}

/**
 * --reuse-values also puts the old chart's defaults in place of the new one's. Those hold the defaults of the
 * subcharts that were switched on, if the chart declared its dependencies.
 */
export function configure(
  source: ChartSource,
  scenario: Scenario,
  previous: Release | undefined,
): ResolvedChart {
  const { values, helm, flags } = scenario;
  if (!previous || !reusesValues(scenario)) return resolveChart(source, values, helm);
  const { givenValues, defaults } = previous.resolved;
  const oldChart = { name: "", defaults, subcharts: [] };
  return resolveChart(source, values, helm, {
    values: asStored(givenValues),
    defaults: flags.reuseValues ? coalesce(oldChart, asStored(givenValues), "delete", () => {}) : undefined,
  });
}
