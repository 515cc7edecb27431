import { ByIdentity } from "../collections/by-identity.ts";
import { at, isObject, type Json, type JsonObject, listAt, textAt } from "../json/value.ts";
import type { KubeObject } from "./types.ts";

interface CrdVersion {
  name: string;
  served: boolean;
  storage: boolean;
  /** Its `openAPIV3Schema`, as written. */
  schema?: JsonObject;
  hasStatusSubresource: boolean;
  /** Its scale subresource. */
  scale?: JsonObject;
}

export interface Crd {
  name: string;
  group: string;
  kind: string;
  plural: string;
  /** `Namespaced` or `Cluster`, in a valid CRD. */
  scope: string;
  versions: CrdVersion[];
  /** True by default in v1beta1, where nothing is pruned. */
  preservesUnknownFields: boolean;
  /** The `clientConfig` of its conversion webhook. */
  conversionWebhook?: JsonObject;
}

const crds = new ByIdentity<KubeObject, Crd>();

/** What a CRD means to define, be it v1, v1beta1, a mix of both, or invalid. */
export function readCrd(object: KubeObject): Crd {
  return crds.get(object, () => describe(object));
}

export function isBetaCrd(object: KubeObject): boolean {
  return object.apiVersion === "apiextensions.k8s.io/v1beta1";
}

export function storageVersion(crd: Crd): string {
  return (crd.versions.find(({ storage }) => storage) ?? crd.versions[0])?.name ?? "";
}

function describe(object: KubeObject): Crd {
  const { spec } = object;
  const name = textAt(object, "metadata", "name");
  const [pluralInName = "", ...groupInName] = name.split(".");
  const webhook =
    at(spec, "conversion", "webhook", "clientConfig") ?? at(spec, "conversion", "webhookClientConfig");
  const converts = at(spec, "conversion", "strategy") === "Webhook" && isObject(webhook);
  return {
    name,
    group: textAt(spec, "group") || groupInName.join("."),
    kind: textAt(spec, "names", "kind"),
    plural: textAt(spec, "names", "plural") || pluralInName,
    scope: textAt(spec, "scope") || "Namespaced",
    versions: versionsOf(spec),
    preservesUnknownFields: (at(spec, "preserveUnknownFields") ?? isBetaCrd(object)) === true,
    ...(converts && { conversionWebhook: webhook }),
  };
}

function versionsOf(spec: Json | undefined): CrdVersion[] {
  const listed = listAt(spec, "versions");
  const only = textAt(spec, "version");
  const versions = listed.length === 0 && only ? [{ name: only, served: true, storage: true }] : listed;
  return versions.map((version) => {
    const schema = at(version, "schema", "openAPIV3Schema") ?? at(spec, "validation", "openAPIV3Schema");
    const scale = at(version, "subresources", "scale") ?? at(spec, "subresources", "scale");
    return {
      name: textAt(version, "name"),
      served: at(version, "served") === true,
      storage: at(version, "storage") === true,
      ...(isObject(schema) && { schema }),
      ...(isObject(scale) && { scale }),
      hasStatusSubresource: isObject(
        at(version, "subresources", "status") ?? at(spec, "subresources", "status"),
      ),
    };
  });
}
