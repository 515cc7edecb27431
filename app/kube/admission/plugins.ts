// The admission plugins that a cluster's own objects configure. Few clusters have any, so this is loaded on demand.
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import { handlerFor } from "../kinds/handlers.ts";
import { refOf } from "../objects.ts";
import type { Refusal, WriteResult } from "../types.ts";
import { checkLimitRanges, withDefaultResources } from "./limit-ranges.ts";
import { checkPodSecurity } from "./pod-security.ts";
import { isCore, offspringOf } from "./pods.ts";
import { checkPolicy, policiesFor } from "./policies.ts";
import { type Batch, checkQuota } from "./quotas.ts";
import type { AdmissionRequest } from "./request.ts";

export type Remarks = Pick<WriteResult, "unchecked" | "race">;

/** In the server's order. */
export async function runPlugins(
  cluster: Cluster,
  sent: AdmissionRequest,
  remarks: Remarks,
  batch?: Batch,
): Promise<Refusal | undefined> {
  const { namespace } = sent.ref;
  const ranges = cluster.store.inNamespace("LimitRange", namespace);
  const request = isCore(sent.object, "Pod")
    ? { ...sent, object: withDefaultResources(sent.object, ranges) }
    : sent;
  const refusal = checkLimitRanges(cluster, request) ?? checkPodSecurity(cluster, request);
  if (refusal) return refusal;

  // A new policy or quota takes a moment to come into force.
  const isNew = ({ createdAt }: Entry): boolean => createdAt === cluster.time;
  for (const bound of policiesFor(cluster, request)) {
    const denial = await checkPolicy(cluster, bound, request, remarks.unchecked);
    if (denial && !isNew(bound.policy) && !isNew(bound.binding)) return denial;
    remarks.race ??= denial;
  }
  for (const quota of cluster.store.inNamespace("ResourceQuota", namespace)) {
    const excess = checkQuota(cluster, quota, request, batch);
    // A controller is slower to create pods than the quota is to count.
    if (excess && (batch || !isNew(quota))) return excess;
    remarks.race ??= excess;
  }
  return undefined;
}

/** Why the server refuses the pods, or their claims, that a stored workload's controller would create now. */
export async function checkOffspring(cluster: Cluster, owner: Entry): Promise<Refusal | undefined> {
  for (const { object, count, path } of offspringOf(owner.object)) {
    const ref = refOf(object, owner.ref.namespace);
    const served = cluster.resolve(ref.apiVersion, ref.kind);
    if (!served || (ref.kind !== "Pod" && cluster.find(ref))) continue;
    const defaulted = handlerFor(cluster, object, served).read(object, undefined, () => "create").object;
    const request: AdmissionRequest = { operation: "CREATE", served, ref, object: defaulted };
    const refusal = await runPlugins(cluster, request, { unchecked: [] }, { count, owner });
    if (!refusal) continue;
    const fields = refusal.fields.map((field) => ({ ...field, path: [...path, ...field.path] }));
    return { ...refusal, fields, ofPods: true };
  }
  return undefined;
}
