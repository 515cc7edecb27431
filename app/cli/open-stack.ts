// The page cannot read a checkout bit by bit, so it is handed the part that a check of the stack has looked at.
import path from "node:path";
import { diagnoseStack } from "../analysis/stack.ts";
import { diskFiles, packChart } from "../archive/pack.ts";
import type { ChartSource, Files, Upload } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { unless } from "../errors/unless.ts";
import type { HandedChart, Handover } from "../link/handover.ts";
import { chartIdentity } from "../repository/given-charts.ts";
import { type Repository, inFolder, parentOf } from "../repository/repository.ts";
import type { SuppliedStack } from "../rollout/types.ts";
import { readStack } from "../stack/read.ts";
import type { Arguments } from "./arguments.ts";
import { readStackScenario } from "./stack.ts";

const CONFIGURATION = /\.(?:ya?ml|gotmpl|tpl)$/;

/** A stack, read again with an eye on what it asks for. */
async function watched(
  { stack, supply }: SuppliedStack,
  charts: Set<ChartSource>,
): Promise<SuppliedStack & { seen(): Files }> {
  const [paths, folders] = [new Set<string>(), new Set<string>()];
  const repository: Repository = {
    read(file) {
      paths.add(file);
      return supply.repository.read(file);
    },
    list(folder) {
      folders.add(folder);
      return supply.repository.list(folder);
    },
  };
  const find: typeof supply.find = async (wanted) => {
    const source = await supply.find(wanted);
    if (source) charts.add(source);
    return source;
  };
  return {
    stack: await readStack(repository, stack.path, stack.environment),
    supply: { ...supply, repository, find },
    seen: () => filesSeen(supply.repository, paths, folders),
  };
}

/** What was read, the YAML beside it, which an edit may come to name, and a file to keep each folder that was found. */
function filesSeen(repository: Repository, paths: Set<string>, folders: Set<string>): Files {
  const beside = [...folders].flatMap((folder) =>
    (unless(InputError, () => repository.list(folder)) ?? []).flatMap(({ name }) =>
      CONFIGURATION.test(name) ? inFolder(folder, name) : [],
    ),
  );
  const files = new Map<string, Uint8Array>();
  const filled = new Set([""]);
  for (const file of new Set([...paths, ...beside])) {
    const bytes = unless(InputError, () => repository.read(file));
    if (!bytes) continue;
    files.set(file, bytes);
    for (let folder = parentOf(file); !filled.has(folder); folder = parentOf(folder)) filled.add(folder);
  }
  for (const folder of folders)
    if (!filled.has(folder) && unless(InputError, () => repository.list(folder)))
      files.set(inFolder(folder, ".gitkeep"), new Uint8Array());
  return files;
}

async function uploadOf(source: ChartSource): Promise<Upload> {
  const { name, form } = source;
  return form === "folder"
    ? { kind: "folder", name, files: await diskFiles(source) }
    : { kind: "archive", name, bytes: await packChart(source, "chart") };
}

export async function stackHandover(location: string, args: Arguments): Promise<Omit<Handover, "flagsLine">> {
  const scenario = await readStackScenario(location, args);
  const given = new Set<ChartSource>();
  const now = await watched(scenario, given);
  const earlier = scenario.earlier && (await watched(scenario.earlier, given));
  await diagnoseStack({ ...scenario, ...now, earlier });
  const handed = ({ stack: { tool, path: start, environment }, seen }: typeof now): HandedChart => {
    const choice = { tool, name: environment ?? (start || "."), path: start, environment };
    return {
      upload: { kind: "folder", name: path.basename(scenario.checkout.root), files: seen() },
      stack: { choice, choices: [choice] },
    };
  };
  const { helm, cluster } = scenario;
  return {
    charts: { chart: handed(now), ...(earlier && { previous: handed(earlier) }) },
    givenCharts: await Promise.all(
      [...given].map(async (source) => ({ ...chartIdentity(source), upload: await uploadOf(source) })),
    ),
    picks: { operation: earlier ? "upgrade" : "install", helm, kubeVersion: cluster.kubeVersion },
    valuesFiles: [],
    cluster: cluster.files,
  };
}
