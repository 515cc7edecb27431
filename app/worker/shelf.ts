import { SeveralCharts, openChart } from "../archive/open.ts";
import type { ChartSource, Upload } from "../archive/types.ts";
import { readHelmignore } from "../helm/chart/helmignore.ts";
import { loadChart } from "../helm/chart/load.ts";
import { InputError } from "../errors/input.ts";
import { DEFAULT_SCENARIO } from "../plan/scenario.ts";
import type { HeldChart } from "./job.ts";

export type Opened = { name: string; version: string } | { choices: string[] };

/** Open charts by id. The core's caches go by identity, so a chart must stay one object from job to job. */
const sources = new Map<string, ChartSource>();

export async function open({ id, upload, pick }: HeldChart): Promise<Opened> {
  try {
    const source = await openPastHidden(upload, pick);
    const { name, version } = loadChart(source, DEFAULT_SCENARIO.helm).metadata;
    sources.set(id, source);
    return { name, version };
  } catch (error) {
    if (error instanceof SeveralCharts) return { choices: [...error.choices] };
    throw error;
  }
}

/** A packed subchart that .helmignore hides is never opened by Helm, so a fault in it must not stop the check. */
async function openPastHidden(upload: Upload, pick: string | undefined): Promise<ChartSource> {
  try {
    return await openChart(upload, pick);
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof SeveralCharts || upload.kind !== "folder")
      throw error;
    const helmignore = upload.files.get(".helmignore");
    if (!helmignore) throw error;
    const isHidden = readHelmignore(helmignore);
    return openChart(
      { ...upload, files: new Map([...upload.files].filter(([path]) => !isHidden(path))) },
      pick,
    );
  }
}

export function close(id: string): void {
  sources.delete(id);
}

export function sourceOf(id: string): ChartSource {
  const source = sources.get(id);
  if (!source) throw new Error("This chart is no longer open.");
  return source;
}
