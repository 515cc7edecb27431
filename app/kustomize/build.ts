// `kustomize build`, as far as it needs no network and runs no program.
import { at, type Json, textAt } from "../json/value.ts";
import { mapFields, objectAt } from "../kube/edit.ts";
import type { KubeObject } from "../kube/types.ts";
import { shownAddress } from "../repository/address.ts";
import { wordAt, type YamlDocument } from "../repository/documents.ts";
import { including, resolvePath } from "../repository/files.ts";
import { documentsIn, type Manifest, manifestsOf } from "../repository/manifest.ts";
import { type Place, RepositoryError, type Unread } from "../repository/place.ts";
import type { Repository } from "../repository/repository.ts";
import { configurationWith } from "./configuration.ts";
import { withMetadata } from "./fields.ts";
import { addHashes, generate } from "./generators.ts";
import {
  builtInPlugin,
  documentsAt,
  entriesOf,
  fileOrInline,
  type Kustomization,
  kustomizationIn,
  REMOTE,
  transformationsOf,
} from "./kustomization.ts";
import { fillInVariables, followRenames, type Variable } from "./references.ts";
import { resourceOf, Resources } from "./resources.ts";
import { select } from "./select.ts";
import { transform, type Transformation } from "./transform.ts";

/** Overlays that each use the last one twice would otherwise never end. */
const MAX_KUSTOMIZATIONS = 20_000;
const MAX_DEPTH = 100;
const NO_NETWORK = "Stowage uses no network. Copy it into the repository to have it checked.";

export interface Build {
  /** In the order written. */
  manifests: Manifest[];
  charts: InflatedChart[];
  unread: Unread[];
}

/** An entry of `helmCharts`, and what the kustomizations around it go on to do to the chart's objects. */
export interface InflatedChart {
  entry: YamlDocument;
  folder: string;
  chartHome: string;
  /** That of the kustomization that lists it. */
  namespace: string;
  transformations: Transformation[];
}

export interface BuildOptions {
  /** Fields of a kustomization that are added to the file's, as Flux and Argo CD add theirs. */
  additions?: YamlDocument;
  /** The files and folders to take, from the root, where the folder has no kustomization. */
  resources?: () => string[];
}

/** What is gathered for one kustomization. Its components add to the same. */
interface Gathered {
  resources: Resources;
  charts: InflatedChart[];
  configurations: Set<Json>;
}

interface Run {
  unread: Unread[];
  variables: Variable[];
  count: number;
}

/** `place` is where the folder is named. Throws `RepositoryError` where kustomize would fail. */
export function buildKustomization(
  repository: Repository,
  folder: string,
  place: Place,
  options: BuildOptions = {},
): Build {
  const run: Run = { unread: [], variables: [], count: 0 };
  const gathered = nothing();
  const listed = kustomizationIn(repository, folder) ? undefined : options.resources?.();
  const layers = listed
    ? [
        {
          content: { resources: listed.map((path) => `.${folder ? "" : "/"}${path.slice(folder.length)}`) },
          placeOf: () => place,
        },
      ]
    : open(repository, folder, place).layers;
  gather(
    { repository, folder, layers: [...layers, ...(options.additions ? [options.additions] : [])] },
    gathered,
    [folder],
    run,
  );
  const { resources, charts } = gathered;
  const configuration = configurationWith(gathered.configurations);
  // A chart is rendered later, when its references can no longer follow a hash.
  if (charts.length === 0) addHashes(resources);
  followRenames(resources, configuration);
  fillInVariables(resources, run.variables, configuration);
  const manifests = [...resources.all]
    .filter(
      ({ object }) =>
        (wordAt(object, "metadata", "annotations", "config.kubernetes.io/local-config") || "false") ===
        "false",
    )
    .map(({ object, at: written, patchedAt }) => ({
      object: withTextAnnotations(object),
      at: written,
      patchedAt,
    }));
  return { manifests, charts, unread: run.unread };
}

/** Kustomize keeps notes of its own among the annotations, and writes all of them back as strings. */
function withTextAnnotations(object: KubeObject): KubeObject {
  const annotations = mapFields(objectAt(object, "metadata", "annotations"), (value) => String(value));
  return withMetadata(object, "annotations", Object.keys(annotations).length > 0 ? annotations : undefined);
}

function nothing(): Gathered {
  return { resources: new Resources(), charts: [], configurations: new Set() };
}

function open(repository: Repository, folder: string, place: Place): Kustomization {
  const file = kustomizationIn(repository, folder);
  if (!file) throw new RepositoryError(place, `${folder || "."} has no kustomization.yaml`);
  return { repository, folder, layers: documentsIn(repository, file, place, "kustomize").slice(0, 1) };
}

function gather(opened: Kustomization, into: Gathered, chain: string[], run: Run): void {
  const { repository, folder, layers } = opened;
  const kustomization: Kustomization = {
    ...opened,
    onRemote: ({ content, placeOf }) =>
      leaveOut(`the remote file ${shownAddress(wordAt(content))}`, NO_NETWORK, placeOf(), "values"),
  };
  const { resources } = into;
  const entries = (...keys: string[]): YamlDocument[] => keys.flatMap((key) => entriesOf(kustomization, key));
  const leaveOut = (what: string, why: string, place: Place, maySupply: Unread["maySupply"]): void => {
    run.unread.push({ what, why, at: place, maySupply });
    resources.isPartial ||= maySupply === "objects";
  };
  const include = (entry: YamlDocument, target: Gathered): void => {
    const [written, place] = [wordAt(entry.content), entry.placeOf()];
    if (REMOTE.test(written))
      return leaveOut(`the remote base ${shownAddress(written)}`, NO_NETWORK, place, "objects");
    const path = resolvePath(folder, written, place);
    if (!repository.list(path)) {
      for (const manifest of manifestsOf(documentsAt(kustomization, entry)))
        target.resources.add(resourceOf(manifest));
      return;
    }
    if (++run.count > MAX_KUSTOMIZATIONS || chain.length > MAX_DEPTH)
      throw new RepositoryError(
        place,
        `this build is past the limit of ${MAX_KUSTOMIZATIONS} kustomizations, ${MAX_DEPTH} deep`,
      );
    gather(open(repository, path, place), target, including(chain, path, place), run);
  };
  /** The configurations under `generators` or `transformers`. */
  const plugins = (key: string): YamlDocument[] =>
    entries(key).flatMap((entry) => {
      if (/[\n{]/.test(wordAt(entry.content))) return fileOrInline(kustomization, entry);
      const inner = nothing();
      include(entry, inner);
      return [...inner.resources.all].map(({ object, at: place }) => ({
        content: object,
        placeOf: () => place,
      }));
    });
  const leaveOutPlugin = ({ content, placeOf }: YamlDocument, maySupply: Unread["maySupply"]): void =>
    leaveOut(
      `the kustomize plugin ${textAt(content, "kind")}`,
      "It is a program, and Stowage runs none.",
      placeOf(),
      maySupply,
    );
  const apply = (source: Kustomization): void => {
    const configuration = configurationWith(into.configurations);
    for (const transformation of transformationsOf(source)) {
      transform(resources, transformation, configuration);
      for (const chart of into.charts) chart.transformations.push(transformation);
    }
  };

  for (const entry of entries("resources", "bases")) {
    const base = nothing();
    include(entry, base);
    for (const resource of base.resources.all) resources.add(resource);
    for (const configuration of base.configurations) into.configurations.add(configuration);
    into.charts.push(...base.charts);
    resources.isPartial ||= base.resources.isPartial;
  }
  for (const entry of entries("configurations"))
    for (const { content } of documentsAt(kustomization, entry)) into.configurations.add(content);

  const shared = at(layers[0]?.content, "generatorOptions");
  for (const entry of entries("configMapGenerator"))
    generate(repository, resources, { kind: "ConfigMap", entry, shared, folder });
  for (const entry of entries("secretGenerator"))
    generate(repository, resources, { kind: "Secret", entry, shared, folder });
  for (const entry of entries("helmCharts")) {
    const chartHome = textAt(layers[0]?.content, "helmGlobals", "chartHome") || "charts";
    into.charts.push({
      entry,
      folder,
      chartHome,
      namespace: textAt(layers[0]?.content, "namespace"),
      transformations: [],
    });
    resources.isPartial = true;
  }
  for (const plugin of plugins("generators")) {
    const kind = (["ConfigMap", "Secret"] as const).find(
      (each) => at(plugin.content, "kind") === `${each}Generator`,
    );
    const content = { ...objectAt(plugin.content, "metadata"), ...objectAt(plugin.content) };
    if (kind && content.apiVersion === "builtin")
      generate(repository, resources, { kind, entry: { ...plugin, content }, shared: null, folder });
    else leaveOutPlugin(plugin, "objects");
  }

  for (const entry of entries("components")) include(entry, into);

  apply(kustomization);
  for (const plugin of plugins("transformers")) {
    const content = builtInPlugin(plugin.content);
    if (content) apply({ ...kustomization, layers: [{ content, placeOf: () => plugin.placeOf() }] });
    else leaveOutPlugin(plugin, "values");
  }
  for (const { content, placeOf } of entries("vars")) {
    const { kind, name } = objectAt(content, "objref");
    const [source] = select(resources, { kind, name }, placeOf());
    const path =
      textAt(content, "fieldref", "fieldpath") || textAt(content, "fieldref", "fieldPath") || "metadata.name";
    if (source) run.variables.push({ name: textAt(content, "name"), source, path, at: placeOf() });
  }
}
