import type { Trace } from "../trace/trace.ts";

/** Tells, by its id, whether a chart sees any of the `--set` values, or was disabled without them. */
export function touchedBy(sets: readonly string[], { charts }: Trace): (chart: string) => boolean {
  const enabled = new Set(charts.filter((use) => use.enabled).map(({ id }) => id));
  if (sets.some((set) => /(^|\.)global\./.test(set))) return () => true;
  return (chart) => {
    const [, ...aliases] = chart.split("/");
    const prefix = aliases.map((alias) => `${alias}.`).join("");
    return !enabled.has(chart) || sets.some((set) => set.startsWith(prefix));
  };
}
