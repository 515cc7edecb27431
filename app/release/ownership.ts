import { ByIdentity } from "../collections/by-identity.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { objectAt } from "../kube/edit.ts";
import { annotation, label } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";

export const MANAGED_BY = "app.kubernetes.io/managed-by";
export const RELEASE_NAME = "meta.helm.sh/release-name";
export const RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";
export const RESOURCE_POLICY = "helm.sh/resource-policy";

type Owner = Pick<Deployment, "release" | "namespace">;

export function releaseKey({ release, namespace }: Owner): string {
  return `${namespace}/${release}`;
}

/** The release that an object's marks name, as `namespace/name`. */
export function owningRelease(live: KubeObject): string | undefined {
  const release = annotation(live, RELEASE_NAME);
  return release ? releaseKey({ release, namespace: annotation(live, RELEASE_NAMESPACE) ?? "" }) : undefined;
}

/** What keeps a release from adopting an object, in Helm's words. */
export function ownershipErrors(live: KubeObject, { release, namespace }: Owner): string[] {
  const marks = [
    ["label", MANAGED_BY, label(live, MANAGED_BY), "Helm"],
    ["annotation", RELEASE_NAME, annotation(live, RELEASE_NAME), release],
    ["annotation", RELEASE_NAMESPACE, annotation(live, RELEASE_NAMESPACE), namespace],
  ];
  return marks
    .filter(([, , found, wanted]) => found !== wanted)
    .map(([sort, key, found, wanted]) =>
      found
        ? `${sort} validation error: key "${key}" must equal "${wanted}": current value is "${found}"`
        : `${sort} validation error: missing key "${key}": must be set to "${wanted}"`,
    );
}

// The server caches its checks by an object's identity, so one object always gives one marked copy.
const markedCopies = new ByIdentity<KubeObject, KubeObject>();

/** The object as Helm sends it for a release. */
export function withOwnership(object: KubeObject, owner: Owner): KubeObject {
  return markedCopies.get(object, () => marked(object, owner), releaseKey(owner));
}

function marked(object: KubeObject, owner: Owner): KubeObject {
  const metadata = {
    ...objectAt(object, "metadata"),
    labels: { ...objectAt(object, "metadata", "labels"), [MANAGED_BY]: "Helm" },
    annotations: {
      ...objectAt(object, "metadata", "annotations"),
      [RELEASE_NAME]: owner.release,
      [RELEASE_NAMESPACE]: owner.namespace,
    },
  };
  return { ...object, metadata };
}
