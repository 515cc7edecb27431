// A controller keeps trying to create its pods. A Pod of the chart's own is refused once and for all.
import type { Cluster } from "../cluster/cluster.ts";
import type { ObjectRef, Refusal, StoredObject } from "../types.ts";
import { requirementsOf } from "./requirements.ts";
import { isUnmet, suppliesIn, type Unmet } from "./supplies.ts";

/** What admission looks up for a new Pod, in its order, and what it says if that is missing. */
const MISSING: Record<string, (ref: ObjectRef) => string> = {
  ServiceAccount: ({ namespace, name }) =>
    `error looking up service account ${namespace}/${name}: serviceaccount "${name}" not found`,
  PriorityClass: ({ name }) => `no PriorityClass with name ${name} was found`,
  RuntimeClass: ({ name }) => `pod rejected: RuntimeClass "${name}" not found`,
};

export interface PodRefusal {
  refusal: Refusal;
  unmet: Unmet[];
}

export function refusalOfPod(
  cluster: Cluster,
  pod: StoredObject,
  planned: readonly StoredObject[],
): PodRefusal | undefined {
  if (pod.ref.apiVersion !== "v1" || pod.ref.kind !== "Pod") return undefined;
  const supplyOf = suppliesIn(cluster, planned);
  const unmet = requirementsOf(pod)
    .filter(({ ref }) => ref.kind in MISSING)
    .map((each): Unmet => ({ ...each, ...supplyOf(each) }))
    .filter(isUnmet);
  const [first] = unmet;
  if (!first) return undefined;
  const message = `pods "${pod.ref.name}" is forbidden: ${MISSING[first.ref.kind]?.(first.ref)}`;
  return { refusal: { reason: "pod-requirement", message, fields: [] }, unmet };
}
