import type { ChartUse } from "../../helm/types.ts";

const escapeKey = (key: string): string => key.replace(/[\\.,=[]/g, "\\$&");

/** The `--set` values that switch a chart off, or on along with the charts above it. */
export function togglingSets(chart: ChartUse, charts: ChartUse[]): string[] {
  const path = chart.enabledBy?.path;
  if (chart.enabled) {
    // Any one tag keeps a chart on.
    const byTag =
      !chart.condition?.split(",").some((part) => part.trim() === path) && path?.startsWith("tags.");
    if (byTag) return chart.tags.map((tag) => `tags.${escapeKey(tag)}=false`);
    return path ? [`${path}=false`] : [];
  }
  const parent = charts.find(({ id }) => id === chart.parent);
  return [
    ...(parent && !parent.enabled ? togglingSets(parent, charts) : []),
    ...(path ? [`${path}=true`] : []),
  ];
}
