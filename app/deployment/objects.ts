import type { ResolvedChart } from "../helm/chart/types.ts";
import type { Document, Hook, Rendering, CrdFile, RenderError } from "../helm/types.ts";
import { isObject, textAt } from "../json/value.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { readCrd } from "../kube/crd.ts";
import { expandList, groupOf, isCrd, refOf } from "../kube/objects.ts";
import type { KubeObject, ObjectRef, StoredObject } from "../kube/types.ts";

/** Where a chart has an object, which is the same under every deployer. `crd-install` is Helm 2's hook. */
export type Delivery = "crds" | "template" | "hook" | "crd-install";

/** One object that a chart holds. A `List` document gives one for each item. */
export interface ChartObject {
  /** `Kind/name`. */
  label: string;
  /** With the release's namespace where the object names none, even if its kind is cluster-scoped. */
  ref: ObjectRef;
  object: KubeObject;
  delivery: Delivery;
  document: Document;
  hook?: Hook;
  /** Its index in the `List` that the document holds. */
  item?: number;
}

export interface Rendered {
  rendering: Rendering;
  manifest: ChartObject[];
  hooks: ChartObject[];
  dropped: ChartObject[];
}

export function objectsOf(
  document: Document,
  delivery: Delivery,
  namespace: string,
  hook?: Hook,
): ChartObject[] {
  const { content } = document;
  if (!content) return [];
  const describe = (object: KubeObject, item?: number): ChartObject => {
    const ref = refOf(object, namespace);
    return { label: labelOf(ref), ref, object, delivery, document, hook, item };
  };
  const { items } = content;
  if (!Array.isArray(items)) return [describe(content)];
  return items.flatMap((item, index) => {
    const objects = isObject(item) && isList(item) ? [item] : expandList({ ...content, items: [item] });
    return objects.map((object) => describe(object, index));
  });
}

/** A list that is left among the objects is one that Helm cannot open: it has no items, or is inside another. */
export function isList(object: KubeObject): boolean {
  return textAt(object, "kind").endsWith("List") && object.items !== undefined;
}

export function hookObjects(hook: Hook, namespace: string): ChartObject[] {
  return objectsOf(hook, hook.events.includes("crd-install") ? "crd-install" : "hook", namespace, hook);
}

export function labelOf(ref: ObjectRef): string {
  return `${ref.kind}/${ref.name}`;
}

export function crdRef(name: string): ObjectRef {
  return { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", namespace: "", name };
}

/** `group/version/Kind`. */
export function apiOf(ref: ObjectRef): string {
  return `${ref.apiVersion}/${ref.kind}`;
}

/** `Kind.group`: the same for every version. */
export function kindKey(ref: ObjectRef): string {
  return `${ref.kind}.${groupOf(ref.apiVersion)}`;
}

/** The `kindKey` of the kind that a CRD defines. */
export function definedKind(crd: KubeObject): string {
  const { kind, group } = readCrd(crd);
  return `${kind}.${group}`;
}

/** The `group/version/Kind` of each version that a CRD serves. */
export function servedApis(crd: KubeObject): string[] {
  const { group, kind, versions } = readCrd(crd);
  return versions.filter(({ served }) => served).map(({ name }) => `${group}/${name}/${kind}`);
}

export function crdsAmong<T extends { object: KubeObject }>(objects: readonly T[]): T[] {
  return objects.filter(({ object }) => isCrd(object));
}

/** "" for a cluster-scoped kind. */
export function namespaceOn(server: ApiServer, ref: ObjectRef): string {
  return server.resolve(ref.apiVersion, ref.kind)?.namespaced === false ? "" : ref.namespace;
}

/** Equal for two references to one stored object. */
export function identityOn(server: ApiServer, ref: ObjectRef): string {
  return `${kindKey(ref)}/${namespaceOn(server, ref)}/${ref.name}`;
}

export function without(
  server: ApiServer,
  objects: readonly ChartObject[],
  others: readonly ChartObject[],
): ChartObject[] {
  const identities = new Set(others.map(({ ref }) => identityOn(server, ref)));
  return objects.filter(({ ref }) => !identities.has(identityOn(server, ref)));
}

export interface ReadCrdFile {
  file: CrdFile;
  objects: ChartObject[];
  error?: RenderError;
}

export function readCrdFile(file: CrdFile, namespace: string): ReadCrdFile {
  const { documents, error } = file.read();
  return { file, objects: documents.flatMap((document) => objectsOf(document, "crds", namespace)), error };
}

export function readCrdsFolder(resolved: ResolvedChart, namespace: string): ReadCrdFile[] {
  return resolved.crdFiles.map((file) => readCrdFile(file, namespace));
}

export function isCustom({ ref, object }: StoredObject): boolean {
  return isCrd(object) || !isBuiltInGroup(groupOf(ref.apiVersion));
}
