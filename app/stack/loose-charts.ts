import { topOf } from "../repository/place.ts";
import { entriesOf, inFolder, type Repository } from "../repository/repository.ts";
import { isChart } from "./folders.ts";
import type { Part, Stack } from "./types.ts";

const ARCHIVE = /(?:-v?\d+\.\d+\.\d+.*)?\.(?:tgz|tar\.gz)$/;

/** A folder of charts and no YAML. Each is a release of its own name, and is waited for. */
export function looseCharts(repository: Repository, folder: string): Stack | undefined {
  const entries = entriesOf(repository, folder).filter(({ name }) => !name.startsWith("."));
  const isOne = (name: string, isFolder: boolean): boolean =>
    isFolder ? isChart(repository, inFolder(folder, name)) : ARCHIVE.test(name);
  const charts = entries.filter(({ name, isFolder }) => isOne(name, isFolder));
  if (charts.length === 0 || entries.some(({ name }) => /\.ya?ml$/.test(name))) return undefined;
  const stateFile = { path: folder, index: 0, after: [], listedAt: [] };
  const taken = new Set<string>();
  const parts = charts.map(({ name: file, isFolder }, index): Part => {
    const path = inFolder(folder, file);
    const plain = file
      .replace(ARCHIVE, "")
      .toLowerCase()
      .replace(/[^a-z\d]+/g, "-");
    const name = taken.size < taken.add(plain).size ? plain : `${plain}-${index + 1}`;
    const at = topOf(isFolder ? `${path}/Chart.yaml` : path);
    return {
      id: name,
      name,
      at,
      namespace: "default",
      charts: [
        {
          chart: { kind: "local", path },
          at,
          releaseName: name,
          namespace: "default",
          values: [],
          postRenderers: [],
        },
      ],
      manifests: [],
      after: [],
      options: {
        kind: "helmfile",
        wait: true,
        waitForJobs: false,
        atomic: false,
        createNamespace: false,
        flags: [],
        stateFile,
      },
      unread: [],
      standIns: [],
    };
  });
  return { tool: "charts", path: folder, parts, unread: [], standIns: [] };
}
