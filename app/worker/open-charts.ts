import { SeveralCharts } from "../archive/open.ts";
import type { ChartSource, Upload } from "../archive/types.ts";
import { DEFAULT_SETTINGS } from "../flags/settings.ts";
import { loadChart } from "../helm/chart/load.ts";
import { type ChartReader, openFrom } from "../helm/chart/open.ts";
import { namesLocalCharts, withDependencies } from "../repository/charts.ts";
import { repositoryOf } from "../repository/repository.ts";
import type { HeldChart } from "./job.ts";

export type Opened = { name: string; version: string } | { choices: string[] };

/** Open charts by id. The core's caches go by identity, so a chart must stay one object from job to job. */
const sources = new Map<string, ChartSource>();

export async function open({ id, upload, pick }: HeldChart): Promise<Opened> {
  try {
    let source = await openFrom(readerOf(upload), pick);
    if (upload.kind === "folder" && namesLocalCharts(source))
      source = await withDependencies(source, "", {
        repository: repositoryOf(upload.files),
        rebuilds: false,
      });
    const { name, version } = loadChart(source, DEFAULT_SETTINGS.helm).metadata;
    sources.set(id, source);
    return { name, version };
  } catch (error) {
    if (error instanceof SeveralCharts) return { choices: [...error.choices] };
    throw error;
  }
}

function readerOf(upload: Upload): ChartReader {
  if (upload.kind !== "folder") return { upload: () => upload, helmignore: () => undefined };
  return {
    upload: (isHidden) => ({
      ...upload,
      files: new Map([...upload.files].filter(([path]) => !isHidden?.(path))),
    }),
    helmignore: () => upload.files.get(".helmignore"),
  };
}

export function close(id: string): void {
  sources.delete(id);
}

export function sourceOf(id: string): ChartSource {
  const source = sources.get(id);
  if (!source) throw new Error("This chart is no longer open.");
  return source;
}
