// Filling a part from a folder of the repository.
import { isObject } from "../json/value.ts";
import { buildKustomization, type BuildOptions } from "../kustomize/build.ts";
import { kustomizationIn } from "../kustomize/kustomization.ts";
import { shownAddress } from "../repository/address.ts";
import type { YamlDocument } from "../repository/documents.ts";
import { readText } from "../repository/files.ts";
import {
  type Dialect,
  documentsIn,
  isKubeObject,
  type Manifest,
  manifestsOf,
} from "../repository/manifest.ts";
import { MissingFile, type Place, type Unread } from "../repository/place.ts";
import { baseName, inFolder, type Repository, walk } from "../repository/repository.ts";
import { inflatedChart } from "./inflated-chart.ts";
import type { Part } from "./types.ts";

export function isChart(repository: Repository, folder: string): boolean {
  return repository.read(inFolder(folder, "Chart.yaml")) !== undefined;
}

/** Folders of manifests also hold values and settings, which are passed over even if they are not YAML. */
export function holdsManifests(repository: Repository, file: string, at: Place): boolean {
  const { text } = readText(repository, file, at);
  return (
    /\bapiVersion"?\s*:/.test(text) && /\bkind"?\s*:/.test(text) && /\b(?:metadata|items)"?\s*:/.test(text)
  );
}

export function manifestsIn(repository: Repository, file: string, at: Place, dialect: Dialect): Manifest[] {
  const isManifest = ({ content }: YamlDocument): boolean =>
    isKubeObject(content) || !isObject(content) || "metadata" in content;
  return manifestsOf(documentsIn(repository, file, at, dialect).filter(isManifest));
}

/** What Flux takes from a folder with no kustomization: all YAML below it, and folders with their own as a whole. */
export function scan(
  repository: Repository,
  folder: string,
  at: Place,
  isIgnored: (path: string) => boolean = () => false,
  onOtherYaml?: (file: string) => void,
): string[] {
  const isHidden = (path: string): boolean => baseName(path).startsWith(".");
  const enter = (path: string): boolean =>
    !isHidden(path) && !kustomizationIn(repository, path) && !isChart(repository, path);
  return [...walk(repository, folder, enter)]
    .filter(({ path, isFolder }) => {
      const file = isFolder ? kustomizationIn(repository, path) : path;
      if (!file || isHidden(path) || isIgnored(file)) return false;
      if (isFolder) return true;
      if (!/\.ya?ml$/.test(file)) return false;
      if (holdsManifests(repository, file, at)) return true;
      onOtherYaml?.(file);
      return false;
    })
    .map(({ path }) => path);
}

export function addBuild(
  part: Part,
  repository: Repository,
  folder: string,
  at: Place,
  options?: BuildOptions,
): void {
  const { manifests, charts, unread } = buildKustomization(repository, folder, at, options);
  part.manifests = part.manifests.concat(manifests);
  part.unread.push(...unread);
  for (const chart of charts) part.charts.push(inflatedChart(repository, chart, part));
}

/** One part's missing file does not keep the others from being checked. */
export function unlessMissing(part: Part, read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof MissingFile)) throw error;
    const why = `In this checkout ${error.reason}. If Git has none either, this cannot be deployed.`;
    part.unread.push({ what: `the objects of ${part.name}`, why, at: error.place, maySupply: "objects" });
  }
}

export function elsewhere(path: string, address: string, at: Place, maySupply: Unread["maySupply"]): Unread {
  const what = `${path || "."} in ${shownAddress(address)}`;
  return { what, why: "It is not in this checkout, and Stowage uses no network.", at, maySupply };
}
