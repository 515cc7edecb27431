import type { Cluster } from "../cluster/cluster.ts";
import { objectAt } from "../edit.ts";
import type { KubeObject, ObjectRef, Refusal } from "../types.ts";
import type { Remarks } from "./plugins.ts";
import { type AdmissionRequest, namespaceRef } from "./request.ts";
import { admit, ADMISSION_GROUP } from "./webhooks.ts";

/** The admission that follows an object's own validation. */
export async function validateAdmission(
  cluster: Cluster,
  request: AdmissionRequest,
  remarks: Remarks,
): Promise<Refusal | undefined> {
  const needsPlugins =
    hasPolicies(cluster, request.ref) || (request.ref.kind === "Namespace" && hasPodSecurity(request.object));
  const refusal = needsPlugins
    ? await (await import("./plugins.ts")).runPlugins(cluster, request, remarks)
    : undefined;
  return refusal ?? admit(cluster, "ValidatingWebhookConfiguration", request);
}

export async function admitDeletion(
  cluster: Cluster,
  request: AdmissionRequest,
): Promise<Refusal | undefined> {
  return (
    (await admit(cluster, "MutatingWebhookConfiguration", request)) ??
    validateAdmission(cluster, request, { unchecked: [] })
  );
}

export async function admitPodsOf(cluster: Cluster, ref: ObjectRef): Promise<Refusal | undefined> {
  const workload = cluster.find(ref);
  if (!workload || !hasPolicies(cluster, workload.ref)) return undefined;
  return (await import("./plugins.ts")).checkOffspring(cluster, workload);
}

function hasPolicies(cluster: Cluster, { namespace }: ObjectRef): boolean {
  const { store } = cluster;
  return (
    store.ofKind(ADMISSION_GROUP, "ValidatingAdmissionPolicyBinding").length > 0 ||
    ["LimitRange", "ResourceQuota"].some((kind) => store.inNamespace(kind, namespace).length > 0) ||
    hasPodSecurity(store.get(namespaceRef(namespace))?.object)
  );
}

function hasPodSecurity(namespace: KubeObject | undefined): boolean {
  return Object.keys(objectAt(namespace, "metadata", "labels")).some((key) =>
    key.startsWith("pod-security.kubernetes.io/"),
  );
}
