import type { Rendering } from "../helm/types.ts";
import type { ChartObject } from "./objects.ts";

/** An earlier release's objects, less those whose template now fails: nobody knows whether they have left the chart. */
export function withoutUnrendered(earlier: ChartObject[], rendering: Rendering | undefined): ChartObject[] {
  const errors = rendering?.errors ?? [];
  if (errors.length === 0) return earlier;
  // A file that does not parse may define what any template includes, and a bad line may come from a helper.
  if (errors.some(({ stage }) => stage === "parse" || stage === "yaml")) return [];
  const failed = new Set(errors.flatMap(({ chain }) => chain.map(({ file }) => file)));
  return earlier.filter(({ document }) => !failed.has(document.file));
}
