// Charts that lie in a repository, with the dependencies that `helm dependency build` would put into them.
import type { Codecs } from "../archive/codecs.ts";
import { fileText, isInDependency, withEdits } from "../archive/source.ts";
import type { ChartSource, Upload } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { unless } from "../errors/unless.ts";
import { readHelmignore } from "../helm/chart/helmignore.ts";
import { openFrom } from "../helm/chart/open.ts";
import { type Json, field, listAt, textAt } from "../json/value.ts";
import { satisfies } from "../sprig/semver-constraint.ts";
import { type YamlDocument, readDocuments } from "./documents.ts";
import { including, resolvePath } from "./files.ts";
import { type RemoteChart, chartIdentity } from "./given-charts.ts";
import { type Place, RepositoryError } from "./place.ts";
import { type Repository, baseName, inFolder, walk } from "./repository.ts";

export interface Building {
  repository: Repository;
  codecs?: Codecs;
  /** helmfile, Argo CD and Flux build a chart anew, while `helm install` takes what is in charts/. */
  rebuilds: boolean;
  /** For a dependency from a chart repository that is not in charts/. */
  find?(chart: RemoteChart, at: Place): Promise<ChartSource | undefined>;
}

/** The folder or archive at `path` as it lies there; undefined if there is none. */
export async function openChartAt(
  repository: Repository,
  path: string,
  codecs?: Codecs,
): Promise<ChartSource | undefined> {
  const name = baseName(path);
  const helmignore = (): Uint8Array | undefined => repository.read(inFolder(path, ".helmignore"));
  const bytes = repository.read(path);
  if (!bytes && !repository.read(inFolder(path, "Chart.yaml"))) return undefined;
  const upload = (isHidden?: (file: string) => boolean): Upload => {
    if (bytes) return { kind: "archive", name, bytes };
    const inChart = (file: string): string => file.slice(inFolder(path, "").length);
    const files = new Map<string, Uint8Array>();
    for (const file of walk(repository, path, (folder) => !isHidden?.(`${inChart(folder)}/`))) {
      const content = !file.isFolder && !isHidden?.(inChart(file.path)) && repository.read(file.path);
      if (content) files.set(inChart(file.path), content);
    }
    return { kind: "folder", name, files };
  };
  return openFrom({ upload, helmignore }, undefined, codecs);
}

/** A quick look, which spares most charts the rest. */
export function namesLocalCharts(source: ChartSource): boolean {
  const names = (file: string): boolean => fileText(source, file).includes("file://");
  return source.folders !== undefined && ["Chart.yaml", "requirements.yaml"].some(names);
}

/** `source` was opened from the folder `opened`, or from somewhere below it. What cannot be had stays missing. */
export async function withDependencies(
  source: ChartSource,
  opened: string,
  building: Building,
  chain: readonly string[] = [],
): Promise<ChartSource> {
  const place = source.folders?.get("");
  if (place === undefined) return source;
  const folder = [opened, place].filter(Boolean).join("/");
  const folders = new Map([["", folder]]);
  const edits = new Map<string, Uint8Array | null>();
  const unbuilt: string[] = [];
  const held = subchartsOf(source);
  for (const { chart, at } of dependenciesOf(source, folder)) {
    const isLocal = chart.repository.startsWith("file://");
    const existing = held.find(
      ({ name, version, isNew }) => name === chart.name && (!isNew || satisfies(chart.version, version)),
    );
    if (existing && (existing.isNew || !isLocal || !existing.prefix.endsWith(".tgz/"))) continue;
    const found = isLocal
      ? await localChart(chart, at, folder, building, [...chain, folder])
      : chart.repository && (await building.find?.(chart, at));
    if (!found) continue;
    let prefix = existing?.prefix;
    if (prefix === undefined || building.rebuilds) {
      for (const file of source.files.keys()) if (prefix && file.startsWith(prefix)) edits.set(file, null);
      const { name, version } = chartIdentity(found);
      const plain = `charts/${baseName(name)}`;
      const isTaken = held.some((other) => other.prefix === `${plain}/`);
      prefix = isLocal && !isTaken ? `${plain}/` : `${plain}-${baseName(version)}.tgz/`;
      const isHidden = found.form === "folder" ? readHelmignore(found.files.get(".helmignore")) : undefined;
      for (const [file, bytes] of found.files)
        if (!isHidden?.(file) || isInDependency(found, file)) edits.set(prefix + file, bytes);
      held.unshift({ name, version, prefix, isNew: true });
      if (!building.rebuilds) unbuilt.push(name);
    }
    if (isLocal) for (const [inner, path] of found.folders ?? []) folders.set(prefix + inner, path);
  }
  return Object.assign(edits.size > 0 ? withEdits(source, edits) : { ...source }, { folders, unbuilt });
}

async function localChart(
  wanted: RemoteChart,
  at: Place,
  folder: string,
  building: Building,
  chain: string[],
): Promise<ChartSource | undefined> {
  const written = wanted.repository.slice("file://".length);
  let path: string;
  try {
    path = resolvePath(written.startsWith("/") ? "" : folder, written, at);
  } catch (error) {
    // A chart may be dropped without the folder around it.
    if (building.rebuilds) throw error;
    return undefined;
  }
  including(chain, path, at);
  const source = await openChartAt(building.repository, path, building.codecs).catch((error: unknown) => {
    throw error instanceof InputError ? new RepositoryError(at, error.message) : error;
  });
  const { name, version } = source ? chartIdentity(source) : { name: "", version: "" };
  const fits = source && name === wanted.name && satisfies(wanted.version || version, version);
  return fits ? withDependencies(source, path, building, chain) : undefined;
}

function subchartsOf(
  source: ChartSource,
): { name: string; version: string; prefix: string; isNew?: boolean }[] {
  return [...source.files.keys()].flatMap((file) => {
    const prefix = /^charts\/[^._/][^/]*\/(?=Chart\.yaml$)/.exec(file)?.[0];
    return prefix ? [{ ...chartIdentity(source, prefix), prefix }] : [];
  });
}

/** Each at its locked version, if the lock still fits. Loading the chart reports a file that cannot be read. */
function dependenciesOf(source: ChartSource, folder: string): { chart: RemoteChart; at: Place }[] {
  const read = (name: string): YamlDocument | undefined => {
    return unless(
      InputError,
      () => readDocuments({ name: inFolder(folder, name), text: fileText(source, name) })[0],
    );
  };
  const stem = source.files.has("requirements.yaml") ? "requirements" : "Chart";
  const document = read(`${stem}.yaml`);
  const locked = listAt(read(`${stem}.lock`)?.content, "dependencies");
  const versionOf = (entry: Json): string => String(field(entry, "version") ?? "");
  return listAt(document?.content, "dependencies").flatMap((entry, index) => {
    const [name, repository, range] = [textAt(entry, "name"), textAt(entry, "repository"), versionOf(entry)];
    const pins = repository.startsWith("file://") ? [] : locked.filter((pin) => textAt(pin, "name") === name);
    const version = pins.map(versionOf).find((pinned) => satisfies(range, pinned)) ?? range;
    return document
      ? { chart: { repository, name, version }, at: document.placeOf("dependencies", index) }
      : [];
  });
}
