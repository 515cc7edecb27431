import type { Cluster } from "../cluster/cluster.ts";
import { refOf } from "../objects.ts";
import { isTerminating } from "../server-fields.ts";
import type { Refusal } from "../types.ts";
import { type AdmissionRequest, forbidden, namespaceRef } from "./request.ts";

/** A write needs its namespace, and nothing new goes into a namespace or a CRD that is being deleted. */
export function checkLifecycle(cluster: Cluster, request: AdmissionRequest): Refusal | undefined {
  const { ref, served, operation } = request;
  const namespace = cluster.find(namespaceRef(ref.namespace));
  if (ref.namespace && !namespace) {
    const message = `namespaces ${JSON.stringify(ref.namespace)} not found`;
    return { reason: "missing-namespace", message, fields: [{ path: ["metadata", "namespace"], message }] };
  }
  if (operation !== "CREATE") return undefined;
  const crd = cluster.crds.get(served.group, served.kind);
  if (crd && isTerminating(crd)) {
    const why = "create not allowed while custom resource definition is terminating";
    return { ...forbidden(request, refOf(crd, ""), why), reason: "terminating" };
  }
  if (!namespace || !isTerminating(namespace.object)) return undefined;
  const why = `unable to create new content in namespace ${ref.namespace} because it is being terminated`;
  return { ...forbidden(request, namespace.ref, why), reason: "terminating" };
}
