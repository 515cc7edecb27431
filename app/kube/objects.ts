import { lineAt } from "../goyaml/error.ts";
import { readYamlDocuments, YamlError } from "../goyaml/read.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { InputError, LimitError } from "../errors/input.ts";
import { at, isObject, type Json, textAt } from "../json/value.ts";
import type { TextFile } from "../text/encoding.ts";
import { checkForKubectlLines, dumpStarts } from "./dump-text.ts";
import type { KubeObject, ObjectRef, ServedKind } from "./types.ts";

/** "" for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf("/") + 1);
}

export function apiVersionOf({ group, version }: { group: string; version: string }): string {
  return group ? `${group}/${version}` : version;
}

/** As the server's errors name a kind: `pods`, or `deployments.apps`. */
export function resourceOf({ plural, group }: ServedKind): string {
  return group ? `${plural}.${group}` : plural;
}

/** Takes the default namespace even for a cluster-scoped kind: only a server knows a kind's scope. */
export function refOf(object: KubeObject, defaultNamespace: string): ObjectRef {
  return {
    apiVersion: textAt(object, "apiVersion"),
    kind: textAt(object, "kind"),
    namespace: textAt(object, "metadata", "namespace") || defaultNamespace,
    name: textAt(object, "metadata", "name"),
  };
}

export function isCrd(object: KubeObject): boolean {
  return (
    object.kind === "CustomResourceDefinition" &&
    groupOf(textAt(object, "apiVersion")) === "apiextensions.k8s.io"
  );
}

export function annotation(object: KubeObject, key: string): string | undefined {
  const value = at(object, "metadata", "annotations", key);
  return typeof value === "string" ? value : undefined;
}

export function label(object: KubeObject, key: string): string | undefined {
  const value = at(object, "metadata", "labels", key);
  return typeof value === "string" ? value : undefined;
}

/** The items of a list, at any depth; any other object alone. To a client, whatever has `items` is a list. */
export function expandList(object: KubeObject): KubeObject[] {
  const { items, apiVersion } = object;
  const kind = textAt(object, "kind");
  if (items === null && kind.endsWith("List")) return [];
  if (!Array.isArray(items)) return [object];
  // The items of a typed list, such as a ConfigMapList, need not repeat their type.
  const typed = (item: KubeObject): KubeObject =>
    item.kind || item.apiVersion ? item : { apiVersion, kind: kind.replace(/List$/, ""), ...item };
  return items.filter(isObject).flatMap((item) => expandList(typed(item)));
}

const objectsByFile = new ByIdentity<TextFile, KubeObject[]>();

/** The objects in what `kubectl get … -o yaml` or `-o json` prints, or in plain manifests. */
export function readClusterFiles(files: TextFile[]): KubeObject[] {
  return files.flatMap((file) => objectsByFile.get(file, () => readClusterFile(file)));
}

function readClusterFile(file: TextFile): KubeObject[] {
  const refuse = (why: string): never => {
    throw new InputError(`${file.name}: ${why}; give what "kubectl get … -o yaml" prints, or manifests`);
  };
  checkForKubectlLines(file);
  return documentsOf(file)
    .filter((document) => document !== null && !at(document, "serverVersion"))
    .flatMap((document) =>
      isObject(document) ? expandList(document) : refuse("this is not a Kubernetes object"),
    )
    .map((object, index) => {
      const { apiVersion, kind, name } = refOf(object, "");
      if (!apiVersion || !kind) refuse(`object ${index + 1} has no ${kind ? "apiVersion" : "kind"}`);
      if (!name) refuse(`object ${index + 1} has no metadata.name`);
      return object;
    });
}

function documentsOf({ name, text }: TextFile): Json[] {
  return dumpStarts(text).flatMap((start, index, starts) => {
    try {
      return readYamlDocuments(text.slice(start, starts[index + 1]).replace(/^\uFEFF/, ""));
    } catch (error) {
      if (error instanceof YamlError)
        throw new InputError(`${name}, line ${lineAt(text, start) - 1 + error.line}: ${error.reason}`);
      throw error instanceof LimitError ? new LimitError(`${name}: ${error.message}`) : error;
    }
  });
}

export const LONG_RUNNING = new Set(["Deployment", "StatefulSet", "DaemonSet"]);
