// `kustomize build`, as far as it needs no network and runs no program.
import { mapFields, objectAt, withMetadata } from "../kube/edit.ts";
import type { KubeObject } from "../kube/types.ts";
import { wordAt, type YamlDocument } from "../repository/documents.ts";
import type { Manifest } from "../repository/manifest.ts";
import type { Place, Unread } from "../repository/place.ts";
import type { Repository } from "../repository/repository.ts";
import { configurationWith } from "./configuration.ts";
import { Gathering, type InflatedChart, type Run } from "./gathering.ts";
import { addHashes } from "./generators.ts";
import { kustomizationIn, openKustomization } from "./kustomization.ts";
import { fillInVariables, followRenames } from "./references.ts";

export interface Build {
  /** In the order written. */
  manifests: Manifest[];
  charts: InflatedChart[];
  unread: Unread[];
}

export interface BuildOptions {
  /** Fields of a kustomization that are added to the file's, as Flux and Argo CD add theirs. */
  additions?: YamlDocument;
  /** The files and folders to take, from the root, where the folder has no kustomization. */
  resources?: () => string[];
}

/** `place` is where the folder is named. Throws `RepositoryError` where kustomize would fail. */
export function buildKustomization(
  repository: Repository,
  folder: string,
  place: Place,
  options: BuildOptions = {},
): Build {
  const listed = kustomizationIn(repository, folder) ? undefined : options.resources?.();
  const relative = listed?.map((path) => `./${path.slice(folder.length)}`);
  const layers: YamlDocument[] = relative
    ? [{ content: { resources: relative }, placeOf: () => place }]
    : openKustomization(repository, folder, place).layers;
  const run: Run = { unread: [], variables: [], count: 0 };
  const gathering = new Gathering(run);
  gathering.add({ repository, folder, layers: layers.concat(options.additions ?? []) }, [folder]);

  const { resources, charts } = gathering;
  const configuration = configurationWith(gathering.configurations);
  // A chart is rendered later, when its references can no longer follow a hash.
  if (charts.length === 0) addHashes(resources);
  followRenames(resources, configuration);
  fillInVariables(resources, run.variables, configuration);
  const manifests = [...resources.all]
    .filter(({ object }) => !isLocal(object))
    .map(({ object, at, patchedAt }) => ({ object: withTextAnnotations(object), at, patchedAt }));
  return { manifests, charts, unread: run.unread };
}

function isLocal(object: KubeObject): boolean {
  return !["", "false"].includes(
    wordAt(object, "metadata", "annotations", "config.kubernetes.io/local-config"),
  );
}

/** Kustomize keeps notes of its own among the annotations, and writes all of them back as strings. */
function withTextAnnotations(object: KubeObject): KubeObject {
  const annotations = mapFields(objectAt(object, "metadata", "annotations"), (value) => String(value));
  return withMetadata(object, "annotations", Object.keys(annotations).length > 0 ? annotations : undefined);
}
