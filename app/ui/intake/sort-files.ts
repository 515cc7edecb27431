import { CONFIG_NAME } from "../../config/find.ts";
import { InputError } from "../../errors/input.ts";
import { isDeclaration } from "../../flags/is-declaration.ts";
import { savedText } from "../../text/encoding.ts";
import { isInFolder, pathOf } from "./read-chart.ts";

export interface Sorted {
  /** Each is one archive or one folder's files. */
  charts: File[][];
  values: File[];
  cluster: File[];
  saved?: File;
  /** An Application or a HelmRelease. */
  declaration?: File;
}

/** Enough to hold the first keys of any list that kubectl prints, or of a saved report. */
const HEAD_BYTES = 65_536;
const MOST_LOOSE_FILES = 20;
const TEXT_FILE = /\.(ya?ml|json|txt)$/i;
/** A folder with one of these is a chart, or was meant as one. */
const PART_OF_CHART = /\/(?:chart\.ya?ml(?:\.txt)?$|templates\/)|\.(?:tgz|tar\.gz)$/i;
const HELMFILE = /(?:^|\/)helmfile\.(?:d\/|ya?ml(?:\.gotmpl)?$)/;
/** At the top of a document, where a list from kubectl has none of these. */
const DECLARES_STACK =
  /^(?:apiVersion: *["']?(?:argoproj\.io|kustomize\.config\.k8s\.io|\w+\.toolkit\.fluxcd\.io)\/|(?:releases|helmfiles):)/m;
const YAML_IN_FOLDER = /^(?!.*\/\.).*\.(?:ya?ml|json)$/i;
const SAVED_REPORT = /^\s*\{[^]*"formatVersion"\s*:/;
/** kubectl prints `apiVersion` first, and the API server `kind`. */
const JSON_MANIFEST = /^\s*\{\s*(?:"kind"\s*:\s*"\w+"\s*,\s*)?"apiVersion"\s*:/;

function isManifest(text: string): boolean {
  const asYaml = /^apiVersion:/m.test(text) && /^(kind|items):/m.test(text);
  return asYaml || JSON_MANIFEST.test(text);
}

async function headOf(file: File): Promise<string> {
  return savedText(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
}

async function declaresStack(files: File[]): Promise<boolean> {
  for (const file of files) if (DECLARES_STACK.test(await headOf(file))) return true;
  return false;
}

async function roleOf(file: File): Promise<keyof Sorted> {
  if (file.name === "Chart.yaml")
    throw new InputError("Chart.yaml is only part of a chart. Drop the folder that holds it.");
  if (HELMFILE.test(file.name) || file.name === CONFIG_NAME)
    throw new InputError(`${file.name} is only part of a repository. Drop the folder that holds it.`);
  const head = await headOf(file);
  // A plain tar shows its manifests too, between its zeros.
  if (!TEXT_FILE.test(file.name)) return isManifest(head) && !head.includes("\0") ? "cluster" : "charts";
  if (SAVED_REPORT.test(head)) return "saved";
  if (isDeclaration(head)) return "declaration";
  return isManifest(head) ? "cluster" : "values";
}

/** A folder of YAML with no sign of a chart or a stack is taken file by file. */
export async function sortFiles(files: File[]): Promise<Sorted> {
  const sorted: Sorted = { charts: [], values: [], cluster: [] };
  const loose = files.filter((file) => !isInFolder(file));
  for (const folder of foldersOf(files)) {
    const yaml = folder.filter((file) => YAML_IN_FOLDER.test(pathOf(file)));
    const hasSign = folder.map(pathOf).some((path) => PART_OF_CHART.test(path) || HELMFILE.test(path));
    if (!yaml.length || hasSign || (await declaresStack(yaml))) sorted.charts.push(folder);
    else if (yaml.length > MOST_LOOSE_FILES) throw tooMany(folder);
    else loose.push(...yaml.toSorted((a, b) => pathOf(a).localeCompare(pathOf(b))));
  }
  for (const file of loose) {
    const role = await roleOf(file);
    if (role === "charts") sorted.charts.push([file]);
    else if (role === "declaration" && sorted.declaration)
      throw new InputError("Drop one Application or HelmRelease at a time: the one for this chart.");
    else if (role === "saved" || role === "declaration") sorted[role] = file;
    else sorted[role].push(file);
  }
  return sorted;
}

function folderName(file: File | undefined): string {
  return file?.webkitRelativePath.split("/")[0] ?? "";
}

function foldersOf(files: File[]): File[][] {
  const folders = new Map<string, File[]>();
  for (const file of files.filter(isInFolder))
    if (!folders.get(folderName(file))?.push(file)) folders.set(folderName(file), [file]);
  return [...folders.values()];
}

function tooMany([first]: File[]): InputError {
  return new InputError(
    `${folderName(first)} has no Chart.yaml, and over ${MOST_LOOSE_FILES} YAML files. Drop a chart, or the files to use.`,
  );
}
