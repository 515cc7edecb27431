// A stack that starts from Kubernetes objects: Argo CD's, Flux's, or plain ones.
import { InputError } from "../errors/input.ts";
import { textAt } from "../json/value.ts";
import { kustomizationIn, KUSTOMIZATION_NAMES } from "../kustomize/kustomization.ts";
import { asDocument, documentsIn, type Manifest } from "../repository/manifest.ts";
import { topOf } from "../repository/place.ts";
import { baseName, isWithin, parentOf, type Repository } from "../repository/repository.ts";
import { claimsOf } from "./argocd/application.ts";
import { noContents } from "./context.ts";
import { decrypted } from "./flux/data.ts";
import { BOOTSTRAP } from "./flux/sources.ts";
import { addBuild, manifestsIn, scan } from "./folders.ts";
import { type Ground, toolOf, Tree } from "./tree.ts";
import type { Part, Stack } from "./types.ts";

export function readObjects(ground: Ground, path: string): Stack {
  const { repository } = ground;
  const entry = entryAt(repository, path);
  if (entry.manifests.length + entry.charts.length + entry.unread.length === 0)
    throw new InputError(`${path || "."} holds no helmfile and no Kubernetes objects`);
  const tool = entry.manifests.map(toolOf).find(Boolean) ?? "manifests";
  if (tool === "flux") {
    entry.manifests = entry.manifests.map((manifest) => decrypted(manifest, entry));
    // Flux applies a cluster's folder itself, by the Kustomization that bootstrapping makes.
    const options = { kind: "kustomization", wait: false, healthChecks: [], prune: true, force: false };
    if (repository.list(path)) Object.assign(entry, { name: BOOTSTRAP, options });
  }
  const tree = Tree.read(ground, (growing) => {
    growing.know(entry.manifests);
    // An object that manages the folder which it is in goes first: it is the real parent of the others.
    growing.grow(entry.manifests.filter((manifest) => manages(repository, manifest)));
    const managed = new Set(growing.parts.flatMap(({ manifests }) => manifests.map(placeKey)));
    const manifests = entry.manifests.filter((manifest) => !managed.has(placeKey(manifest)));
    const isPart =
      manifests.some((manifest) => !toolOf(manifest)) ||
      (managed.size === 0 && entry.charts.length + entry.unread.length > 0);
    const rest = isPart ? { ...entry, manifests } : undefined;
    if (rest) {
      const own = new Set(manifests);
      for (const part of growing.parts)
        if (part.declaredBy && own.has(part.declaredBy)) part.parent = rest.id;
      growing.parts.unshift(rest);
    }
    growing.grow(manifests, rest);
  });
  return {
    tool,
    path,
    origins: [...tree.origin.names],
    parts: tree.parts,
    unread: tree.unread,
    standIns: [],
  };
}

/** The objects at a path, as a part. */
function entryAt(repository: Repository, path: string): Part {
  const at = topOf(path);
  const part: Part = {
    id: "manifests",
    name: baseName(path) || "manifests",
    at,
    namespace: "",
    options: { kind: "manifests" },
    ...noContents(),
  };
  const start =
    KUSTOMIZATION_NAMES.includes(baseName(path)) && !isFluxFile(repository, path) ? parentOf(path) : path;
  const isPlainFolder = repository.list(start) && !kustomizationIn(repository, start);
  for (const each of isPlainFolder ? scan(repository, start, at) : [start]) {
    if (repository.list(each)) addBuild(part, repository, each, at);
    else for (const manifest of manifestsIn(repository, each, at, "kubectl")) part.manifests.push(manifest);
  }
  return part;
}

/** A Flux Kustomization may be saved under the name of kustomize's own file. */
function isFluxFile(repository: Repository, file: string): boolean {
  return documentsIn(repository, file, topOf(file), "kustomize").some(({ content }) =>
    textAt(content, "apiVersion").includes("fluxcd.io"),
  );
}

function manages(repository: Repository, manifest: Manifest): boolean {
  const tool = toolOf(manifest);
  if (!tool) return false;
  const paths =
    tool === "flux"
      ? [textAt(manifest.object, "spec", "path")]
      : claimsOf(asDocument(repository, manifest)).map(({ path }) => path);
  return paths.some(
    (path) => path !== "" && isWithin(manifest.at.file, path.replace(/^\.?\/|^\.$|\/$/g, "")),
  );
}

function placeKey({ at }: Manifest): string {
  return [at.file, at.document, ...at.path].join("\n");
}
