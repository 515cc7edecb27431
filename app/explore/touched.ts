import type { Trace } from "../trace/trace.ts";

function enabledIn({ charts }: Trace): string {
  return charts.flatMap(({ id, enabled }) => (enabled ? id : [])).join();
}

/** Tells, by its id, whether `--set` values can have changed what a chart's templates test. */
export function touchedBy(sets: readonly string[], before: Trace, after: Trace): (chart: string) => boolean {
  // A chart that comes or goes takes its crds/, definitions and exported values along, and any other may see those.
  if (enabledIn(before) !== enabledIn(after) || sets.some((set) => /(^|\.)global\./.test(set)))
    return () => true;
  return (chart) => {
    const [, ...aliases] = chart.split("/");
    const prefix = aliases.map((alias) => `${alias}.`).join("");
    return sets.some((set) => set.startsWith(prefix));
  };
}
