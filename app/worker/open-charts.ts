import { SeveralCharts } from "../archive/open.ts";
import type { ChartSource, Upload } from "../archive/types.ts";
import { InputError, LimitError } from "../errors/input.ts";
import { DEFAULT_SETTINGS } from "../flags/settings.ts";
import { loadChart } from "../helm/chart/load.ts";
import { type ChartReader, openFrom } from "../helm/chart/open.ts";
import { namesLocalCharts, withDependencies } from "../repository/charts.ts";
import { type Repository, repositoryOf } from "../repository/repository.ts";
import type { StackChoice } from "../stack/types.ts";
import { type HeldChart, repositoryName } from "./job.ts";

/** A chart, or what there is to choose from. A choice of "" is the only chart of a repository. */
export type Opened = { name: string; version: string } | { choices: string[]; stacks: StackChoice[] };

/** Open charts by id. The core's caches go by identity, so a chart must stay one object from job to job. */
const sources = new Map<string, ChartSource>();
const repositories = new Map<string, Repository>();

const repositoryCode = (): Promise<typeof import("./stack/open-repository.ts")> =>
  import("./stack/open-repository.ts");

export async function open(held: HeldChart): Promise<Opened> {
  const { id, upload, pick, stack } = held;
  if (stack) {
    repositories.set(id, await (await repositoryCode()).openRepository(upload));
    return { name: repositoryName(held), version: stack.choice.name };
  }
  const stacksBeside = async (hasCharts: boolean): Promise<StackChoice[]> =>
    pick === undefined ? (await repositoryCode()).stacksIn(upload, hasCharts) : [];
  try {
    let source = await openFrom(readerOf(upload), pick);
    const stacks = isWhole(source) ? [] : await stacksBeside(true);
    if (stacks.some(({ tool }) => tool !== "charts")) return { choices: [""], stacks };
    if (upload.kind === "folder" && namesLocalCharts(source))
      source = await withDependencies(source, "", {
        repository: repositoryOf(upload.files),
        rebuilds: false,
      });
    const { name, version } = loadChart(source, DEFAULT_SETTINGS.helm).metadata;
    sources.set(id, source);
    return { name, version };
  } catch (error) {
    if (error instanceof SeveralCharts)
      return { choices: [...error.choices], stacks: await stacksBeside(true) };
    const mayBeStack = error instanceof InputError && !(error instanceof LimitError);
    const stacks = mayBeStack ? await stacksBeside(false) : [];
    if (stacks.every(({ tool }) => tool === "charts")) throw error;
    return { choices: [], stacks };
  }
}

/** The upload is this chart and nothing more. */
function isWhole({ folders, packingFaults }: ChartSource): boolean {
  return folders ? folders.get("") === "" : packingFaults.length === 0;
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
  repositories.delete(id);
}

export function repositoryById(id: string): Repository {
  const repository = repositories.get(id);
  if (!repository) throw new Error("This repository is no longer open.");
  return repository;
}

export function sourceOf(id: string): ChartSource {
  const source = sources.get(id);
  if (!source) throw new Error("This chart is no longer open.");
  return source;
}
