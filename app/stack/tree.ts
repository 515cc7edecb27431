// From objects to the parts that they declare, and on to the parts that those parts' objects declare.
import { listAt, sameJson, textAt } from "../json/value.ts";
import { asDocument, isKind, type Manifest } from "../repository/manifest.ts";
import { RepositoryError, type Unread } from "../repository/place.ts";
import type { Repository } from "../repository/repository.ts";
import { claimsOf, readApplication } from "./argocd/application.ts";
import { readApplicationSet } from "./argocd/application-set.ts";
import { type Context, idOf, idOfManifest } from "./context.ts";
import { readHelmRelease } from "./flux/helm-release.ts";
import { readKustomization } from "./flux/kustomization.ts";
import { ARTIFACT } from "./flux/sources.ts";
import { Origin } from "./origin.ts";
import type { Part } from "./types.ts";

const MAX_PARTS = 20_000;
const MAX_DEPTH = 50;
const MAX_PASSES = 5;

/** The tool that makes a part of this object, if any does. */
export function toolOf(manifest: Manifest): "argocd" | "flux" | undefined {
  if (isKind(manifest, "argoproj.io", "Application", "ApplicationSet")) return "argocd";
  const isFlux =
    isKind(manifest, "kustomize.toolkit.fluxcd.io", "Kustomization") ||
    isKind(manifest, "helm.toolkit.fluxcd.io", "HelmRelease");
  return isFlux ? "flux" : undefined;
}

/** What is known before a tree is read. */
export interface Ground {
  repository: Repository;
  holdsWaves(): boolean;
  origins?: readonly string[];
  parts?: readonly Part[];
}

export class Tree implements Context {
  readonly repository: Repository;
  readonly origin: Origin;
  readonly holdsWaves: () => boolean;
  readonly parts: Part[] = [];
  readonly unread: Unread[] = [];
  private readonly declared = new Map<string, Manifest | undefined>();
  private readonly objects = new Map<string, Manifest>();
  private readonly answers = new Map<string, Manifest | undefined>();

  /**
   * An object may refer to one that a later part holds, such as a ConfigMap of variables. So the tree is read
   * again, with the objects of the last pass, until every reference had the right answer.
   */
  static read(ground: Ground, start: (tree: Tree) => void): Tree {
    let tree = new Tree(ground);
    for (let pass = 1; ; pass++) {
      start(tree);
      if (pass === MAX_PASSES || tree.isSettled()) return tree;
      tree = new Tree(ground, tree.objects);
    }
  }

  private constructor(
    ground: Ground,
    private readonly earlier?: ReadonlyMap<string, Manifest>,
  ) {
    this.repository = ground.repository;
    this.holdsWaves = ground.holdsWaves;
    this.origin = new Origin(ground.repository, ground.origins);
    for (const { id, declaredBy, manifests } of ground.parts ?? []) {
      this.declared.set(id, declaredBy);
      this.know(manifests);
    }
  }

  find(kind: string, namespace: string, name: string): Manifest | undefined {
    const id = idOf(kind, namespace, name);
    const found = this.objects.get(id) ?? this.earlier?.get(id);
    if (!this.answers.has(id)) this.answers.set(id, found);
    return found;
  }

  /** Lets others refer to these objects. */
  know(manifests: readonly Manifest[]): void {
    for (const manifest of manifests) {
      const namespace = textAt(manifest.object, "metadata", "namespace");
      const artifacts =
        manifest.object.kind === "ArtifactGenerator" ? listAt(manifest.object, "spec", "artifacts") : [];
      for (const id of [
        idOfManifest(manifest),
        ...artifacts.map((each) => idOf(ARTIFACT, namespace, textAt(each, "name"))),
      ])
        if (!this.objects.has(id)) this.objects.set(id, manifest);
    }
    const applications = manifests.filter((each) => isKind(each, "argoproj.io", "Application"));
    this.origin.learn(applications.flatMap((each) => claimsOf(asDocument(this.repository, each))));
  }

  /** Adds the parts that these objects declare, and all below them. */
  grow(manifests: readonly Manifest[], parent?: Part, depth = 0): void {
    for (const manifest of manifests) {
      const tool = toolOf(manifest);
      if (!tool || !this.isNew(manifest, parent)) continue;
      if (depth > MAX_DEPTH || this.parts.length > MAX_PARTS)
        throw new RepositoryError(
          manifest.at,
          `this stack is past the limit of ${MAX_PARTS} parts, ${MAX_DEPTH} deep`,
        );
      for (const part of this.partsOf(manifest)) {
        this.parts.push(parent ? Object.assign(part, { parent: parent.id }) : part);
        this.know(part.manifests);
        this.grow(part.manifests, part, depth + 1);
      }
    }
  }

  private partsOf(manifest: Manifest): Part[] {
    const { kind } = manifest.object;
    if (kind === "Kustomization") return [readKustomization(manifest, this)];
    if (kind === "HelmRelease") return [readHelmRelease(manifest, this)];
    if (kind === "Application") return [readApplication(manifest, this)];
    const { generated, unread } = readApplicationSet(manifest, this);
    this.unread.push(...unread);
    this.know(generated.map(({ application }) => application));
    return generated.flatMap(({ application, options }) => {
      if (!this.isNew(application)) return [];
      const part = readApplication(application, this);
      Object.assign(part.options, options);
      return [part];
    });
  }

  /** A part that holds its own declaration is common, and no cycle. Two that differ cannot both be followed. */
  private isNew(manifest: Manifest, parent?: Part): boolean {
    const id = idOfManifest(manifest);
    if (!this.declared.has(id)) {
      this.declared.set(id, manifest);
      return true;
    }
    const first = this.declared.get(id);
    if (
      first &&
      parent?.id !== id &&
      first.at.file !== manifest.at.file &&
      !sameJson(first.object.spec, manifest.object.spec)
    ) {
      const why = `The one in ${first.at.file} has the same name, and was read in its place.`;
      this.unread.push({ what: `a second ${id}`, why, at: manifest.at, maySupply: "objects" });
    }
    return false;
  }

  private isSettled(): boolean {
    return [...this.answers].every(([id, answer]) => sameJson(answer?.object, this.objects.get(id)?.object));
  }
}
