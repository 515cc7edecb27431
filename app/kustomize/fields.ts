// Kustomize's field specs: which fields of which kinds a transformer changes.
import { at, field, isObject, type Json, type JsonObject, textAt } from "../json/value.ts";
import { mapItems, withField } from "../kube/edit.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";

/** An empty part matches anything. */
export interface Kinds {
  group?: string;
  version?: string;
  kind?: string;
}

export interface FieldSpec extends Kinds {
  /** With "/" between keys; lists are passed through. */
  path: string;
  create?: boolean;
}

export type Change = (value: Json | undefined) => Json | undefined;

export function kindsOf(written: Json): Kinds {
  return {
    group: textAt(written, "group"),
    version: textAt(written, "version"),
    kind: textAt(written, "kind"),
  };
}

export function fieldSpecOf(written: Json): FieldSpec {
  return { ...kindsOf(written), path: textAt(written, "path"), create: at(written, "create") === true };
}

export function isOfKind(
  { group, version, kind }: Kinds,
  object: { apiVersion?: Json; kind?: Json },
): boolean {
  if (kind && kind !== object.kind) return false;
  const apiVersion = typeof object.apiVersion === "string" ? object.apiVersion : "";
  return (!group || group === groupOf(apiVersion)) && (!version || version === versionOf(apiVersion));
}

export function changeFields(object: KubeObject, specs: readonly FieldSpec[], change: Change): KubeObject {
  return specs.reduce((changed, spec) => {
    if (!isOfKind(spec, object)) return changed;
    const keys = spec.path.split(/(?<!\\)\//).filter(Boolean);
    return changeAt(changed, keys, !!spec.create, change) as KubeObject;
  }, object);
}

function changeAt(value: Json, [step = "", ...rest]: string[], create: boolean, change: Change): Json {
  if (Array.isArray(value)) return mapItems(value, (item) => changeAt(item, [step, ...rest], create, change));
  if (!isObject(value)) return value;
  const key = step.replace(/\[\]$/, "").replaceAll("\\/", "/");
  const child = field(value, key) ?? undefined;
  if (child === undefined && (!create || step.endsWith("[]"))) return value;
  return withField(value, key, rest.length > 0 ? changeAt(child ?? {}, rest, create, change) : change(child));
}

/** A map of labels or annotations with more. */
export function adding(pairs: JsonObject): Change {
  return (value) => ({ ...(isObject(value) && value), ...pairs });
}
