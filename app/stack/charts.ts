// From the name of a chart in a stack to its files.
import type { Codecs } from "../archive/codecs.ts";
import type { ChartSource } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { openChartAt, withDependencies } from "../repository/charts.ts";
import type { RemoteChart } from "../repository/given-charts.ts";
import { type Place, RepositoryError, type Unread } from "../repository/place.ts";
import type { Repository } from "../repository/repository.ts";
import type { ChartRelease, Stack } from "./types.ts";

export interface ChartSupply {
  repository: Repository;
  /** Among the charts that the user gave: see `bestMatch`. */
  find(chart: RemoteChart): Promise<ChartSource | undefined>;
  codecs?: Codecs;
}

/** `missing` is what `stowage pull` would fetch. */
export type FoundChart = { source: ChartSource } | { unread: Unread[]; missing: RemoteChart[] };

/** Releases of one chart share one `ChartSource`, and with it all that is parsed from it. */
export async function findCharts(stack: Stack, supply: ChartSupply): Promise<Map<ChartRelease, FoundChart>> {
  const sources = new Map<string, FoundChart>();
  const found = new Map<ChartRelease, FoundChart>();
  for (const release of stack.parts.flatMap((part) => part.charts)) {
    const key = JSON.stringify(release.chart);
    const result = sources.get(key) ?? (await findChart(release, supply));
    if ("source" in result) sources.set(key, result);
    found.set(release, result);
  }
  return found;
}

/** Each once. */
export function missingCharts(found: ReadonlyMap<ChartRelease, FoundChart>): RemoteChart[] {
  const all = [...found.values()].flatMap((each) => ("missing" in each ? each.missing : []));
  return [...new Map(all.map((chart) => [JSON.stringify(chart), chart])).values()];
}

export function chartLabel({ name, version }: RemoteChart): string {
  return `${name} ${version}`.trim();
}

async function findChart({ chart, at }: ChartRelease, supply: ChartSupply): Promise<FoundChart> {
  const unread: Unread[] = [];
  const missing: RemoteChart[] = [];
  const leaveOut = (what: string, why: string, place: Place): void =>
    void unread.push({ what: `the chart ${what}`, why, at: place, maySupply: "objects" });
  const find = async (
    { repository, name, version }: RemoteChart,
    place: Place,
  ): Promise<ChartSource | undefined> => {
    const wanted = { repository, name, version };
    const source = await supply.find(wanted);
    if (source) return source;
    missing.push(wanted);
    leaveOut(chartLabel(wanted), "It is not among the given charts. Fetch it with `stowage pull`.", place);
    return undefined;
  };
  const local = async (path: string): Promise<ChartSource | undefined> => {
    const source = await openChartAt(supply.repository, path, supply.codecs).catch((error: unknown) => {
      throw error instanceof InputError ? new RepositoryError(at, error.message) : error;
    });
    if (!source) leaveOut(path, "The repository has no chart at this path.", at);
    return source && withDependencies(source, path, { ...supply, rebuilds: true, find });
  };
  if (chart.kind === "git")
    leaveOut(chart.path, "It is in another Git repository, and Stowage downloads nothing.", at);
  const source =
    chart.kind === "local" ? await local(chart.path) : chart.kind === "remote" && (await find(chart, at));
  return source && unread.length === 0 ? { source } : { unread, missing };
}
