import type { ChartSource } from "../../archive/types.ts";
import { toJson } from "../../gotemplate/value.ts";
import type { ValueSource } from "../../helm/types.ts";
import { readGivenValues } from "../../helm/values/given-values.ts";
import type { JsonObject } from "../../input/json.ts";
import type { Charts, Scenario } from "../../plan/scenario.ts";
import type { ChartObject, Trace } from "../../plan/trace.ts";

/** What a report was made from. */
export interface Origin {
  charts: Charts;
  scenario: Scenario;
  trace: Pick<Trace, "objects" | "previous" | "rendering">;
  /** The charts before any fix was applied: a fix may write rendered values into one. */
  original?: Charts;
}

export function sourcesOf({ charts, original = charts }: Origin): ChartSource[] {
  return [original.chart, original.previous, original.builtFrom].filter((source) => source !== undefined);
}

export function mergedValues({ scenario }: Origin, sources: ValueSource[]): JsonObject {
  return toJson(readGivenValues(sources, scenario.helm)) as JsonObject;
}

/** The objects of this release and of the one before it. */
export function releaseObjects({ trace: { objects, previous } }: Origin): ChartObject[] {
  return [...objects, ...(previous ? [...previous.manifest, ...previous.hooks] : [])];
}
