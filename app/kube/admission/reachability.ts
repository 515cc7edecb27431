import type { Cluster } from "../cluster/cluster.ts";
import { readCrd } from "../crd.ts";
import { groupOf, refOf, versionOf } from "../objects.ts";
import type { ObjectRef, Refusal } from "../types.ts";

const CONVERSION_TIMEOUT_SECONDS = 30;

/** Fails if a custom resource has to go from one version to another through a webhook that is down. */
export function checkConversion(
  cluster: Cluster,
  ref: ObjectRef,
  from: string,
  to: string,
): Refusal | undefined {
  const group = groupOf(ref.apiVersion);
  const crd = from === to ? undefined : cluster.crds.get(group, ref.kind);
  const error = crd && cluster.endpoints.call(readCrd(crd).conversionWebhook, CONVERSION_TIMEOUT_SECONDS);
  if (!error) return undefined;
  const message = `conversion webhook for ${group}/${from}, Kind=${ref.kind} failed: ${error}`;
  return { reason: "conversion-webhook", message, fields: [], blocker: refOf(crd, "") };
}

/** Why a GET fails, other than for the object not being there. */
export function checkRead(cluster: Cluster, ref: ObjectRef): Refusal | undefined {
  if (!ref.name) {
    const message = "resource name may not be empty";
    return { reason: "unnamed", message, fields: [{ path: ["metadata"], message }] };
  }
  const aggregator = cluster.apiServiceFor(ref.apiVersion);
  if (aggregator && !cluster.resolve(ref.apiVersion, ref.kind)) {
    const message = "the server is currently unable to handle the request";
    return { reason: "api-unavailable", message, fields: [], blocker: aggregator.ref };
  }
  const storedAs = cluster.find(ref)?.storedAs;
  return storedAs ? checkConversion(cluster, ref, storedAs, versionOf(ref.apiVersion)) : undefined;
}
