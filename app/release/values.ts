// Which values and defaults an operation works with.
import type { Deployment } from "../deployment/deployment.ts";
import { fromJson, toJson, type GoMap } from "../gotemplate/value.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";
import { coalesce } from "../helm/values/coalesce.ts";
import { readGivenValues } from "../helm/values/given-values.ts";
import { objectAt } from "../kube/edit.ts";
import type { Release } from "./release.ts";

/** With no values of its own, an upgrade keeps the release's. */
function reusesValues({ flags, values, helm }: Deployment): boolean {
  if (flags.resetValues) return false;
  return flags.reuseValues || flags.resetThenReuseValues || readGivenValues(values, helm).size === 0;
}

export function valuesInForce(deployment: Deployment, previous: Release | undefined): ValueSource[] {
  return previous && reusesValues(deployment)
    ? [...previous.values, ...deployment.values]
    : deployment.values;
}

/** A release is stored as JSON, so every number comes back as a float. */
function asStored(values: GoMap): GoMap {
  return fromJson(objectAt(toJson(values)));
}

/**
 * --reuse-values also puts the old chart's defaults in place of the new one's. Those hold the defaults of the
 * subcharts that were switched on, if the chart declared its dependencies.
 */
export function configure(deployment: Deployment, previous: Release | undefined): ResolvedChart {
  const { source, values, helm, flags } = deployment;
  if (!previous || !reusesValues(deployment)) return resolveChart(source, values, helm);
  const { config, defaults } = previous;
  const oldChart = { name: "", defaults, subcharts: [] };
  return resolveChart(source, values, helm, {
    values: asStored(config),
    defaults: flags.reuseValues ? coalesce(oldChart, asStored(config), "delete", () => {}) : undefined,
  });
}
