import { groupBy } from "../collections/group-by.ts";
import { textAt } from "../json/value.ts";
import { builtInKinds } from "../kube/built-in.ts";
import { refOf } from "../kube/objects.ts";
import type { KubeObject, ObjectRef } from "../kube/types.ts";
import type { Manifest } from "../repository/manifest.ts";
import { RepositoryError } from "../repository/place.ts";

/** The Kubernetes whose types are compiled into kustomize. It takes any other kind to be namespaced. */
export const SCHEMA_MINOR = 21;

const CLUSTER_SCOPED = groupBy(
  builtInKinds(SCHEMA_MINOR).filter(({ scope }) => scope === "cluster"),
  ({ kind }) => kind,
);

/** An object on its way through a build. Patches and references may use any name that it has had. */
export interface Resource extends Manifest {
  /** Oldest first. */
  earlier: ObjectRef[];
  prefixes: string[];
  suffixes: string[];
  needsHash: boolean;
}

export function resourceOf(manifest: Manifest, needsHash = false): Resource {
  return { ...manifest, earlier: [], prefixes: [], suffixes: [], needsHash };
}

export function isClusterScoped({ apiVersion, kind }: ObjectRef): boolean {
  return CLUSTER_SCOPED.get(kind)?.some((each) => each.apiVersion === apiVersion) ?? false;
}

/** With the namespace as kustomize compares it: `default` for none, and "" for a kind that has none. */
export function idOf(object: KubeObject): ObjectRef {
  const ref = refOf(object, "default");
  return isClusterScoped(ref) ? { ...ref, namespace: "" } : ref;
}

export function idsOf({ earlier, object }: Resource): ObjectRef[] {
  return [...earlier, idOf(object)];
}

function sameId(a: ObjectRef, b: ObjectRef): boolean {
  return (
    a.name === b.name && a.kind === b.kind && a.namespace === b.namespace && a.apiVersion === b.apiVersion
  );
}

/** The objects of one kustomization, in the order written, and indexed so that a patch need not look at all. */
export class Resources {
  readonly all = new Set<Resource>();
  /** Whether something was not read, so that what a patch looks for may be missing without fault. */
  isPartial = false;
  private readonly byName = new Map<string, Set<Resource>>();
  private readonly byId = new Map<string, Set<Resource>>();

  add(resource: Resource): void {
    const id = idOf(resource.object);
    const twin = this.withId(id).find(({ object }) => sameId(idOf(object), id));
    if (twin)
      throw new RepositoryError(
        resource.at,
        `kustomize already has ${id.kind}/${id.name}, from ${twin.at.file}, line ${twin.at.line}`,
      );
    this.all.add(resource);
    for (const each of idsOf(resource)) this.index(resource, each);
  }

  /** Changes an object. With `remember`, its present name goes on meaning it. */
  update(resource: Resource, object: KubeObject, remember = false): void {
    if (remember) resource.earlier.push(idOf(resource.object));
    resource.object = object;
    this.index(resource, idOf(object));
  }

  /** Those that have or had this name. */
  named(name: string): Resource[] {
    return [...(this.byName.get(name) ?? [])].filter((each) => this.all.has(each));
  }

  /** Those that have or had this name, kind and namespace. */
  withId(id: ObjectRef): Resource[] {
    return [...(this.byId.get(keyOf(id)) ?? [])].filter(
      (each) => this.all.has(each) && idsOf(each).some((other) => sameId(other, id)),
    );
  }

  private index(resource: Resource, id: ObjectRef): void {
    this.byName.set(id.name, (this.byName.get(id.name) ?? new Set<Resource>()).add(resource));
    this.byId.set(keyOf(id), (this.byId.get(keyOf(id)) ?? new Set<Resource>()).add(resource));
  }
}

function keyOf({ kind, namespace, name }: ObjectRef): string {
  return `${kind}/${namespace}/${name}`;
}

export function nameOf(object: KubeObject): string {
  return textAt(object, "metadata", "name");
}
