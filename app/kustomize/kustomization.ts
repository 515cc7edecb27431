// Reading a kustomization file, and the files that its transformers name.
import { at, isObject, type Json, type JsonObject, listAt, sameJson, textAt } from "../json/value.ts";
import { objectAt } from "../kube/edit.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../repository/documents.ts";
import { resolvePath } from "../repository/files.ts";
import { documentsIn } from "../repository/manifest.ts";
import { MissingFile, type Place, RepositoryError } from "../repository/place.ts";
import { inFolder, type Repository } from "../repository/repository.ts";
import { readInline } from "./patch.ts";
import { type Transformation, TRANSFORMERS } from "./transform.ts";

export const KUSTOMIZATION_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export const REMOTE = /^(?:[a-z+]+:\/\/|git::|[\w-]+@[\w.-]+[:/]|github\.com[:/])|\?(?:ref|version)=/i;

export function kustomizationIn(repository: Repository, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => inFolder(folder, name)).find((path) => repository.read(path));
}

/** A kustomization file, and then what Flux or Argo CD writes into it before a build. */
export interface Kustomization {
  repository: Repository;
  folder: string;
  layers: YamlDocument[];
  /** Told of each file that is named by an address, and so left out. */
  onRemote?: (entry: YamlDocument) => void;
}

export function openKustomization(repository: Repository, folder: string, place: Place): Kustomization {
  const file = kustomizationIn(repository, folder);
  // An empty folder is a submodule that is not checked out.
  if (!file && !repository.list(folder)?.length)
    throw new MissingFile(place, `there is nothing in ${folder}`);
  if (!file) throw new RepositoryError(place, `${folder || "."} has no kustomization.yaml`);
  return {
    repository,
    folder,
    layers: documentsIn(repository, file, place, "kustomize").slice(0, 1).map(withUsualKeys),
  };
}

const CAMEL_CASE = [
  ...Object.keys(TRANSFORMERS),
  "configMapGenerator",
  "secretGenerator",
  "generatorOptions",
  "helmCharts",
];

/** Go takes `nameprefix` for `namePrefix`. */
function withUsualKeys({ content, placeOf }: YamlDocument): YamlDocument {
  const usual = (key: string): string =>
    CAMEL_CASE.find((each) => each.toLowerCase() === key.toLowerCase()) ?? key;
  return {
    content: Object.fromEntries(Object.entries(objectAt(content)).map(([key, value]) => [usual(key), value])),
    placeOf,
  };
}

export function entriesOf({ layers }: Kustomization, ...keys: string[]): YamlDocument[] {
  return keys.flatMap((key) => layers.flatMap((layer) => itemsOf(layer, key)));
}

export function isInline({ content }: YamlDocument): boolean {
  return /[\n{]/.test(wordAt(content));
}

/** The documents of the file that an entry names. */
export function documentsAt(
  { repository, folder, onRemote }: Kustomization,
  entry: YamlDocument,
): YamlDocument[] {
  const [written, place] = [wordAt(entry.content), entry.placeOf()];
  if (!onRemote || !REMOTE.test(written))
    return documentsIn(repository, resolvePath(folder, written, place), place, "kustomize");
  onRemote(entry);
  return [];
}

/** An entry that is a file's name, or the YAML itself. */
export function fileOrInline(kustomization: Kustomization, entry: YamlDocument): YamlDocument[] {
  if (isObject(entry.content)) return [entry];
  if (!isInline(entry)) return documentsAt(kustomization, entry);
  return readInline(wordAt(entry.content), entry.placeOf()).map((content) => ({
    content,
    placeOf: () => entry.placeOf(),
  }));
}

/** One for each patch, replacement and so on, in the order in which they run. */
export function transformationsOf(kustomization: Kustomization): Transformation[] {
  return Object.keys(TRANSFORMERS).flatMap((key) => {
    const fields = kustomization.layers
      .map((layer) => partOf(layer, key))
      .filter(({ content }) => content && !sameJson(content, []));
    const entries = fields.flatMap((each) =>
      Array.isArray(each.content) && key !== "images" ? itemsOf(each) : [each],
    );
    // A later layer's namespace or prefix takes the place of the file's.
    return (key.startsWith("name") ? entries.slice(-1) : entries)
      .flatMap((entry) => inlined(kustomization, key, entry))
      .map(({ content, placeOf }) => ({ kustomization: { [key]: [content].flat() }, at: placeOf() }));
  });
}

function inlined(kustomization: Kustomization, key: string, entry: YamlDocument): YamlDocument[] {
  const asPatch = ({ content, placeOf }: YamlDocument): YamlDocument => ({
    content: { ...objectAt(entry.content), patch: content },
    placeOf,
  });
  if (key === "patchesStrategicMerge") return fileOrInline(kustomization, entry).map(asPatch);
  const file = textAt(entry.content, "path") ? documentsAt(kustomization, partOf(entry, "path")) : undefined;
  if (key.startsWith("patches")) return (file ?? [partOf(entry, "patch")]).map(asPatch);
  return file?.flatMap((each) => (Array.isArray(each.content) ? itemsOf(each) : [each])) ?? [entry];
}

/** The transformers that can also be listed under `transformers`, each as the fields that say the same. */
const PLUGINS: Record<string, (plugin: JsonObject) => JsonObject> = {
  PatchTransformer: (plugin) => ({ patches: [plugin] }),
  PatchJson6902Transformer: (plugin) => ({ patches: [{ ...plugin, patch: plugin.jsonOp }] }),
  PatchStrategicMergeTransformer: (plugin) => ({
    patchesStrategicMerge: [...listAt(plugin, "paths"), ...(plugin.patches ? [plugin.patches] : [])],
  }),
  NamespaceTransformer: (plugin) => ({ namespace: plugin }),
  PrefixTransformer: ({ prefix }) => ({ namePrefix: prefix }),
  SuffixTransformer: ({ suffix }) => ({ nameSuffix: suffix }),
  PrefixSuffixTransformer: ({ prefix, suffix }) => ({ namePrefix: prefix, nameSuffix: suffix }),
  LabelTransformer: ({ labels, fieldSpecs }) => ({
    labels: [{ pairs: labels, fields: fieldSpecs, onlyFields: true }],
  }),
  AnnotationsTransformer: ({ annotations, fieldSpecs }) => ({
    labels: [{ pairs: annotations, fields: fieldSpecs, onlyFields: true }],
  }),
  ImageTagTransformer: ({ imageTag = null }) => ({ images: [imageTag] }),
  ReplicaCountTransformer: ({ replica = null }) => ({ replicas: [replica] }),
  ReplacementTransformer: ({ replacements }) => ({ replacements }),
};

/** Undefined for a plugin that is a program of its own. */
export function builtInPlugin(plugin: Json): JsonObject | undefined {
  const kind = textAt(plugin, "kind");
  if (!isObject(plugin) || at(plugin, "apiVersion") !== "builtin" || !Object.hasOwn(PLUGINS, kind))
    return undefined;
  return PLUGINS[kind]?.(plugin);
}
