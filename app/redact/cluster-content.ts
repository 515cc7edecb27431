import { isObject, type Json, textAt } from "../json/value.ts";
import { isCrd } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";

/** In a CRD's definition, the fields that hold somebody's own text. */
const FREE_TEXT = new Set(["description", "title", "default", "example", "conversion"]);

/** Kinds, and the names, versions and fields that CRDs define, are what a report is about. The rest is private. */
export interface ClusterContent {
  /** Kinds, API versions and the names of CRDs. */
  names: Set<string>;
  /** The keys and values of the CRDs' definitions. */
  definitions: Set<string>;
  /** The names and namespaces of other objects. */
  objectNames: Set<string>;
  /** Every other string and number. */
  texts: Set<string>;
}

export function clusterContent(objects: KubeObject[]): ClusterContent {
  const [names, definitions] = [new Set<string>(), new Set<string>()];
  const [objectNames, texts] = [new Set<string>(), new Set<string>()];
  const gather = (value: Json | undefined, into: Set<string>): void => {
    if (Array.isArray(value)) for (const item of value) gather(item, into);
    else if (isObject(value)) {
      for (const key of Object.keys(value)) {
        if (into === definitions) into.add(key);
        if (into !== definitions || !FREE_TEXT.has(key)) gather(value[key], into);
      }
    } else if (typeof value === "string" || typeof value === "number") into.add(String(value));
  };
  for (const object of objects) {
    const { apiVersion, kind, spec, status, ...rest } = object;
    gather([apiVersion ?? null, kind ?? null], names);
    gather(rest, texts);
    gather([spec ?? null, status ?? null], isCrd(object) ? definitions : texts);
    (isCrd(object) ? names : objectNames).add(textAt(object, "metadata", "name"));
    objectNames.add(textAt(object, "metadata", "namespace"));
    if (isCrd(object)) names.add(textAt(spec, "names", "kind")).add(textAt(spec, "group"));
  }
  for (const name of objectNames) texts.delete(name);
  return { names, definitions, objectNames, texts };
}
