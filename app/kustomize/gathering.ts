// One kustomization's steps, in kustomize's order: resources, generators, components, transformers.
import { at, type Json, textAt } from "../json/value.ts";
import { objectAt } from "../kube/edit.ts";
import { shownAddress } from "../repository/address.ts";
import { wordAt, type YamlDocument } from "../repository/documents.ts";
import { including, resolvePath } from "../repository/files.ts";
import { manifestsOf } from "../repository/manifest.ts";
import { type Place, RepositoryError, type Unread } from "../repository/place.ts";
import { configurationWith } from "./configuration.ts";
import { generate } from "./generators.ts";
import {
  builtInPlugin,
  documentsAt,
  entriesOf,
  fileOrInline,
  isInline,
  type Kustomization,
  openKustomization,
  REMOTE,
  transformationsOf,
} from "./kustomization.ts";
import type { Variable } from "./references.ts";
import { resourceOf, Resources } from "./resources.ts";
import { select } from "./select.ts";
import { transform, type Transformation } from "./transform.ts";

/** Overlays that each use the last one twice would otherwise never end. */
const MAX_KUSTOMIZATIONS = 20_000;
const MAX_DEPTH = 100;
const NO_NETWORK = "Stowage uses no network. Copy it into the repository to have it checked.";

/** An entry of `helmCharts`, and what the kustomizations around it go on to do to the chart's objects. */
export interface InflatedChart {
  entry: YamlDocument;
  folder: string;
  chartHome: string;
  /** That of the kustomization that lists it. */
  namespace: string;
  transformations: Transformation[];
}

/** What all the kustomizations of one build share. */
export interface Run {
  unread: Unread[];
  variables: Variable[];
  count: number;
}

/** What one kustomization yields. Its components add to the same. */
export class Gathering {
  readonly resources = new Resources();
  readonly charts: InflatedChart[] = [];
  readonly configurations = new Set<Json>();

  constructor(private readonly run: Run) {}

  /** `chain` holds the folders that led here, and this one. */
  add(opened: Kustomization, chain: string[]): void {
    const kustomization: Kustomization = {
      ...opened,
      onRemote: ({ content, placeOf }) =>
        this.leaveOut(`the remote file ${shownAddress(wordAt(content))}`, NO_NETWORK, placeOf(), "values"),
    };
    for (const entry of entriesOf(kustomization, "resources", "bases"))
      this.absorb(this.apart(kustomization, entry, chain));
    for (const entry of entriesOf(kustomization, "configurations"))
      for (const { content } of documentsAt(kustomization, entry)) this.configurations.add(content);
    this.generate(kustomization, chain);
    for (const entry of entriesOf(kustomization, "components")) this.include(kustomization, entry, chain);
    this.transform(kustomization);
    for (const plugin of this.plugins(kustomization, "transformers", chain)) {
      const content = builtInPlugin(plugin.content);
      if (content)
        this.transform({ ...kustomization, layers: [{ content, placeOf: () => plugin.placeOf() }] });
      else this.leaveOutPlugin(plugin, "values");
    }
    for (const entry of entriesOf(kustomization, "vars")) this.declare(entry);
  }

  private include(kustomization: Kustomization, entry: YamlDocument, chain: string[]): void {
    const { repository, folder } = kustomization;
    const [written, place] = [wordAt(entry.content), entry.placeOf()];
    if (REMOTE.test(written))
      return this.leaveOut(`the remote base ${shownAddress(written)}`, NO_NETWORK, place, "objects");
    const path = resolvePath(folder, written, place);
    if (!repository.list(path)) {
      for (const manifest of manifestsOf(documentsAt(kustomization, entry)))
        this.resources.add(resourceOf(manifest));
      return;
    }
    if (++this.run.count > MAX_KUSTOMIZATIONS || chain.length > MAX_DEPTH)
      throw new RepositoryError(
        place,
        `this build is past the limit of ${MAX_KUSTOMIZATIONS} kustomizations, ${MAX_DEPTH} deep`,
      );
    this.add(openKustomization(repository, path, place), including(chain, path, place));
  }

  private apart(kustomization: Kustomization, entry: YamlDocument, chain: string[]): Gathering {
    const inner = new Gathering(this.run);
    inner.include(kustomization, entry, chain);
    return inner;
  }

  private absorb({ resources, configurations, charts }: Gathering): void {
    for (const resource of resources.all) this.resources.add(resource);
    for (const configuration of configurations) this.configurations.add(configuration);
    this.charts.push(...charts);
    this.resources.isPartial ||= resources.isPartial;
  }

  private generate(kustomization: Kustomization, chain: string[]): void {
    const { repository, folder, layers } = kustomization;
    const file = layers[0]?.content;
    const shared = at(file, "generatorOptions");
    for (const entry of entriesOf(kustomization, "configMapGenerator"))
      generate(repository, this.resources, { kind: "ConfigMap", entry, shared, folder });
    for (const entry of entriesOf(kustomization, "secretGenerator"))
      generate(repository, this.resources, { kind: "Secret", entry, shared, folder });
    for (const entry of entriesOf(kustomization, "helmCharts")) {
      const chartHome = textAt(file, "helmGlobals", "chartHome") || "charts";
      this.charts.push({
        entry,
        folder,
        chartHome,
        namespace: textAt(file, "namespace"),
        transformations: [],
      });
      this.resources.isPartial = true;
    }
    for (const plugin of this.plugins(kustomization, "generators", chain)) {
      const content = { ...objectAt(plugin.content, "metadata"), ...objectAt(plugin.content) };
      const kind = (["ConfigMap", "Secret"] as const).find((each) => content.kind === `${each}Generator`);
      if (kind && content.apiVersion === "builtin")
        generate(repository, this.resources, { kind, entry: { ...plugin, content }, shared: null, folder });
      else this.leaveOutPlugin(plugin, "objects");
    }
  }

  private transform(kustomization: Kustomization): void {
    const configuration = configurationWith(this.configurations);
    for (const transformation of transformationsOf(kustomization)) {
      transform(this.resources, transformation, configuration);
      for (const chart of this.charts) chart.transformations.push(transformation);
    }
  }

  private declare({ content, placeOf }: YamlDocument): void {
    const { kind, name, namespace } = objectAt(content, "objref");
    const [source] = select(this.resources, { kind, name, namespace }, placeOf());
    const path =
      textAt(content, "fieldref", "fieldpath") || textAt(content, "fieldref", "fieldPath") || "metadata.name";
    if (source) this.run.variables.push({ name: textAt(content, "name"), source, path, at: placeOf() });
  }

  /** The configurations under `generators` or `transformers`, which may be built from a folder themselves. */
  private plugins(kustomization: Kustomization, key: string, chain: string[]): YamlDocument[] {
    return entriesOf(kustomization, key).flatMap((entry) => {
      if (isInline(entry)) return fileOrInline(kustomization, entry);
      const { all } = this.apart(kustomization, entry, chain).resources;
      return [...all].map(({ object, at: place }) => ({ content: object, placeOf: () => place }));
    });
  }

  private leaveOutPlugin({ content, placeOf }: YamlDocument, maySupply: Unread["maySupply"]): void {
    const what = `the kustomize plugin ${textAt(content, "kind")}`;
    this.leaveOut(what, "It is a program, and Stowage runs none.", placeOf(), maySupply);
  }

  private leaveOut(what: string, why: string, place: Place, maySupply: Unread["maySupply"]): void {
    this.run.unread.push({ what, why, at: place, maySupply });
    this.resources.isPartial ||= maySupply === "objects";
  }
}
