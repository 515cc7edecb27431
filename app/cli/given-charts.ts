// The charts in the folders of `--charts`, and in Helm's cache.
import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import type { ChartSource } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { type ChartIdentity, bestMatch, chartIdentity } from "../repository/given-charts.ts";
import { readChart, namesIn } from "./disk.ts";

const PACKAGED = /^(.+?)-(v?\d+\.\d+\.\d+(?:[-+].*)?)\.tgz$/;

interface GivenChart extends ChartIdentity {
  location: string;
  source?: ChartSource;
}

/** Where `helm install` leaves what it downloads: Helm 3 by name, and Helm 4 by digest. */
export function helmCacheFolders(): string[] {
  const { HELM_REPOSITORY_CACHE, HELM_CONTENT_CACHE, HELM_CACHE_HOME, XDG_CACHE_HOME } = process.env;
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    darwin: path.join(homedir(), "Library", "Caches"),
    win32: tmpdir(),
  };
  const home =
    HELM_CACHE_HOME ||
    path.join(XDG_CACHE_HOME || usual[process.platform] || path.join(homedir(), ".cache"), "helm");
  const content = HELM_CONTENT_CACHE || path.join(home, "content");
  const shards = existsSync(content) ? namesIn(content).filter((name) => /^[\da-f]{2}$/.test(name)) : [];
  return [
    HELM_REPOSITORY_CACHE || path.join(home, "repository"),
    ...shards.map((name) => path.join(content, name)),
  ].filter(existsSync);
}

/** An archive with the name that Helm gives it is not opened until it is wanted. */
async function chartsIn(folder: string): Promise<GivenChart[]> {
  const charts: GivenChart[] = [];
  for (const file of namesIn(folder)) {
    const location = path.join(folder, file);
    const [, name, version] = PACKAGED.exec(file) ?? [];
    if (name && version) charts.push({ name, version: version.replaceAll("_", "+"), location });
    else if (/\.(tgz|tar\.gz|chart)$/.test(file) || existsSync(path.join(location, "Chart.yaml")))
      try {
        charts.push({ ...chartIdentity(await readChart(location)), location });
      } catch (error) {
        // Whatever else lies in the folder must not stop the check.
        if (!(error instanceof InputError)) throw error;
      }
  }
  return charts;
}

/** Each group of folders is looked into only if those before it have no match. */
export function chartFinder(
  ...groups: string[][]
): (wanted: ChartIdentity) => Promise<ChartSource | undefined> {
  const listed: GivenChart[][] = [];
  return async (wanted) => {
    for (const [index, folders] of groups.entries()) {
      const charts = (listed[index] ??= (await Promise.all(folders.map(chartsIn))).flat());
      const match = bestMatch(charts, wanted);
      if (match) return (match.source ??= await readChart(match.location));
    }
    return undefined;
  };
}
