// The stacks that a repository holds, for a person to choose from.
import { groupBy } from "../collections/group-by.ts";
import { InputError } from "../errors/input.ts";
import { unless } from "../errors/unless.ts";
import { withModules } from "../gotemplate/functions.ts";
import { kustomizationIn } from "../kustomize/kustomization.ts";
import { filesParsed } from "../repository/manifest.ts";
import { baseName, parentOf, type Repository, walk } from "../repository/repository.ts";
import { BOOTSTRAP } from "./flux/sources.ts";
import { isChart } from "./folders.ts";
import { helmfileEnvironments } from "./helmfile/read.ts";
import { looseCharts } from "./loose-charts.ts";
import { readObjects } from "./objects.ts";
import { glimpse, HELMFILE_NAME, isStateFile } from "./recognise.ts";
import type { Stack, StackChoice } from "./types.ts";

/** An Application, ApplicationSet, Flux Kustomization or HelmRelease at the top of a document. */
const DECLARES = [
  /^apiVersion: *["']?(?:argoproj\.io|(?:kustomize|helm)\.toolkit\.fluxcd\.io)\//m,
  /^kind: *["']?(?:Application|ApplicationSet|Kustomization|HelmRelease)\b/m,
];

/** Each cluster or environment at or below a folder that nothing else there deploys, the largest first. */
export async function findStacks(repository: Repository, folder = ""): Promise<StackChoice[]> {
  const enter = (path: string): boolean =>
    !/^(?:\.|node_modules$|helmfile\.d$)/.test(baseName(path)) && !isChart(repository, path);
  const paths = [...walk(repository, folder, enter)]
    .filter(({ name, isFolder }) => (isFolder ? name === "helmfile.d" : /\.(?:ya?ml|gotmpl)$/.test(name)))
    .map(({ path }) => path)
    .sort((a, b) => a.split("/").length - b.split("/").length);
  const helmfiles = await Promise.all(
    helmfilesAmong(repository, paths).map((path) => environmentsOf(repository, path)),
  );
  const found = [...helmfiles.flat(), ...(await withModules(() => objectStacks(repository, paths)))];
  return found.length === 0 && looseCharts(repository, folder)
    ? [{ tool: "charts", name: folder || ".", path: folder }]
    : found;
}

function isBelow(path: string, folders: ReadonlySet<string>): boolean {
  return path !== "" && (folders.has(parentOf(path)) || isBelow(parentOf(path), folders));
}

/** One with the usual name stands for all the state files below it. */
function helmfilesAmong(repository: Repository, paths: string[]): string[] {
  const taken = new Set<string>();
  const usual = paths.filter(
    (path) => HELMFILE_NAME.test(baseName(path)) && !isBelow(path, taken) && taken.add(parentOf(path)),
  );
  return [...usual, ...paths.filter((path) => !isBelow(path, taken) && isStateFile(repository, path))];
}

async function environmentsOf(repository: Repository, path: string): Promise<StackChoice[]> {
  const environments = await helmfileEnvironments(repository, path);
  if (environments.length <= 1) return [{ tool: "helmfile", name: path, path, environment: environments[0] }];
  const suffix = HELMFILE_NAME.test(path) ? "" : ` (${path})`;
  return environments.map((environment) => ({
    tool: "helmfile",
    name: environment + suffix,
    path,
    environment,
  }));
}

interface Candidate {
  path: string;
  /** Absent if it cannot be read. Choosing it then shows why. */
  stack?: Stack;
  tool: StackChoice["tool"];
}

/** Tries each place that declares something, from the top down, and drops those that another turns out to read. */
function objectStacks(repository: Repository, files: string[]): StackChoice[] {
  const isDeclaring = (file: string): boolean =>
    DECLARES.every((pattern) => pattern.test(glimpse(repository, file)));
  const declaring = new Set(files.filter(isDeclaring));
  const counts = groupBy(declaring, parentOf);
  const roots = new Map<string, Candidate>();
  const [read, built] = [new Set<string>(), new Set<string>()];
  for (const file of files) {
    const folder = parentOf(file);
    const kustomization = kustomizationIn(repository, folder);
    if (read.has(file) || !(kustomization ? file === kustomization : declaring.has(file))) continue;
    const isFlux = glimpse(repository, file).includes("fluxcd.io");
    // Flux starts from a folder. A lone Application, or one at the top, is a root of its own.
    const isAlone = !kustomization && (folder === "" || (!isFlux && counts.get(folder)?.length === 1));
    const isBootstrap = baseName(folder) === BOOTSTRAP && repository.read(`${folder}/gotk-sync.yaml`);
    const path = isAlone ? file : isBootstrap ? parentOf(folder) : folder;
    const { stack, parsed } = attempt(repository, path);
    for (const other of parsed) {
      read.add(other);
      roots.delete(other);
      if (other !== file && other === kustomizationIn(repository, parentOf(other)))
        built.add(parentOf(other));
    }
    if (stack || declaring.has(file))
      roots.set(file, { path, stack, tool: stack?.tool ?? (isFlux ? "flux" : "argocd") });
  }
  // What lies unused inside a folder that is built has been switched off.
  const candidates = [...roots.values()].filter(({ path }) => !isBelow(path, built));
  const deploysOthers = ({ stack }: Candidate): boolean =>
    !stack || stack.parts.some(({ declaredBy }) => declaredBy && declaredBy.object.kind !== "HelmRelease");
  const [best = []] = [
    candidates.filter(deploysOthers),
    candidates.filter(({ tool }) => tool === "flux"),
    candidates,
  ].filter(({ length }) => length > 0);
  return best
    .sort((a, b) => (b.stack?.parts.length ?? 0) - (a.stack?.parts.length ?? 0))
    .map(({ tool, path }) => ({ tool, name: path || ".", path }));
}

function attempt(repository: Repository, path: string): { stack?: Stack; parsed: string[] } {
  // Another identity, so that what is parsed for it is its own.
  const view: Repository = {
    read: (file) => repository.read(file),
    list: (folder) => repository.list(folder),
  };
  const stack = unless(InputError, () => readObjects({ repository: view, holdsWaves: () => false }, path));
  return { ...(stack && { stack }), parsed: filesParsed(view) };
}
