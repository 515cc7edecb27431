import type { ChartUse } from "../../helm/types.ts";
import { counted } from "../../report/counted.ts";
import type { Report } from "../../report/types.ts";
import type { Lane } from "../types.ts";
import { chartName, someOf } from "./names.ts";

const FOLDED_LANE = "/others";

export interface Lanes {
  root: string;
  lanes: Lane[];
  laneOf(chart: string): string;
}

function offNote({ id, enabledBy }: ChartUse, alone: boolean): string {
  const by = alone && enabledBy?.holds === "boolean" && !enabledBy.on;
  return by ? `${chartName(id)} (${enabledBy.path})` : chartName(id);
}

/** A lane for each chart that `keeps` takes, one for the other subcharts, and one line for those that are off. */
export function lanesOf(report: Report, keeps: (chart: string) => boolean): Lanes {
  const { name, version } = report.chart;
  // A library chart has no objects in any scenario.
  const subcharts = report.charts.filter(({ parent, library }) => parent && !library);
  const root = report.charts[0]?.id ?? name;
  const on = subcharts.filter(({ enabled }) => enabled);
  const idle = on.filter(({ id }) => !keeps(id));
  const folded = new Set(idle.length > 1 ? idle.map(({ id }) => id) : []);
  const shown = on.filter(({ id }) => !folded.has(id));
  const own = new Set(shown.map(({ id }) => id));
  const parentsOn = new Set([root, ...on.map(({ id }) => id)]);
  const off = subcharts.filter(({ enabled, parent = "" }) => !enabled && parentsOn.has(parent));

  const lanes: Lane[] = [
    { id: root, title: name, note: version, depth: 0 },
    ...shown.map(({ id, parent = "", version: note }) => ({
      id,
      title: chartName(id),
      note: folded.has(parent) ? `in ${chartName(parent)}` : note,
      depth: folded.has(parent) ? 1 : id.split("/").length - 1,
    })),
  ];
  if (folded.size > 0)
    lanes.push({ id: FOLDED_LANE, title: counted(folded.size, "subchart"), note: "", depth: 1 });
  if (off.length > 0) {
    const note = someOf(off.map((chart) => offNote(chart, off.length <= 2)));
    lanes.push({ id: "/off", title: "Off", note, depth: 1, muted: true });
  }
  return {
    root,
    lanes,
    laneOf: (chart) => (folded.has(chart) ? FOLDED_LANE : own.has(chart) ? chart : root),
  };
}
