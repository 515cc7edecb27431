import { textAt } from "../json/value.ts";
import { refOf } from "../kube/objects.ts";
import type { Manifest } from "../repository/manifest.ts";
import { type Repository, repositoryOf } from "../repository/repository.ts";
import { Origin } from "./origin.ts";
import type { Part } from "./types.ts";

/** What an Application, Kustomization or HelmRelease may refer to. */
export interface Context {
  repository: Repository;
  origin: Origin;
  /** Another object of the stack. */
  find(kind: string, namespace: string, name: string): Manifest | undefined;
  /** Whether Argo CD has a health check for Applications. */
  holdsWaves(): boolean;
}

/** The id of an object, and of the part that it declares. */
export function idOf(kind: string, namespace: string, name: string): string {
  return `${kind}/${namespace}/${name}`;
}

export function idOfManifest({ object }: Manifest): string {
  // Argo CD only sees Applications in its own namespace, unless it is set up otherwise.
  const { kind, namespace, name } = refOf(
    object,
    textAt(object, "kind").startsWith("Application") ? "argocd" : "default",
  );
  return idOf(kind, namespace, name);
}

/** For an object that comes without a repository, as a pasted one does, and those that came with it. */
export function contextOf(manifests: readonly Manifest[] = []): Context {
  const repository = repositoryOf(new Map());
  const byId = new Map(manifests.map((manifest) => [idOfManifest(manifest), manifest]));
  return {
    repository,
    origin: new Origin(repository),
    find: (kind, namespace, name) => byId.get(idOf(kind, namespace, name)),
    holdsWaves: () => false,
  };
}

/** The part that an object declares, with nothing in it yet. */
export function emptyPart(manifest: Manifest, namespace: string, options: Part["options"]): Part {
  return {
    id: idOfManifest(manifest),
    name: textAt(manifest.object, "metadata", "name"),
    at: manifest.at,
    declaredBy: manifest,
    namespace,
    options,
    ...noContents(),
  };
}

export function noContents(): Pick<Part, "charts" | "manifests" | "after" | "unread" | "standIns"> {
  return { charts: [], manifests: [], after: [], unread: [], standIns: [] };
}
