import { at, listAt, type Json } from "../json/value.ts";
import { namespaceRef } from "./admission/request.ts";
import { isBuiltInGroup } from "./built-in.ts";
import type { Cluster } from "./cluster/cluster.ts";
import { serviceBehind } from "./cluster/endpoints.ts";
import { readCrd } from "./crd.ts";
import { draftWrite } from "./draft.ts";
import { objectAt, withField } from "./edit.ts";
import { type Manager, presumedManagers, readManagedFields } from "./fields/managers.ts";
import { LAST_APPLIED } from "./metadata.ts";
import { annotation, groupOf, isCrd, label, refOf } from "./objects.ts";
import type { KubeObject } from "./types.ts";

/** Lays cluster content over what is there, with no admission. */
export function seed(cluster: Cluster, objects: KubeObject[], namespace: string): void {
  for (const object of [...objects.filter(isCrd), ...objects.filter((each) => !isCrd(each))]) {
    implyKind(cluster, object);
    const ref = cluster.locate(refOf(object, namespace));
    if (ref.namespace) ensureNamespace(cluster, ref.namespace);
    if (isDump(object)) seedDump(cluster, object, namespace);
    else seedManifest(cluster, object, namespace);
  }
  for (const quota of objects.filter((each) => each.kind === "ResourceQuota" && at(each, "status", "used"))) {
    const entry = cluster.find(refOf(quota, namespace));
    const stated = { used: objectAt(quota, "status", "used"), beside: cluster.store.all() };
    if (entry) cluster.put({ ...entry, stated });
  }
}

export function ensureNamespace(cluster: Cluster, name: string): void {
  if (cluster.find(namespaceRef(name))) return;
  const object = { apiVersion: "v1", kind: "Namespace", metadata: { name } };
  cluster.put(
    draftWrite(cluster, { object, namespace: "", manager: "kubectl-create", method: "create" }).entry,
  );
}

function isDump({ metadata }: KubeObject): boolean {
  return ["uid", "resourceVersion", "managedFields"].some((key) => at(metadata, key));
}

function implyKind(cluster: Cluster, object: KubeObject): void {
  const { apiVersion, kind, namespace } = refOf(object, "");
  const group = groupOf(apiVersion);
  if (isBuiltInGroup(group) || cluster.crds.get(group, kind) || cluster.resolve(apiVersion, kind)) return;
  // A manifest may leave its namespace out; a dump does so only if there is none.
  cluster.assume(`${apiVersion}/${kind}`, namespace ? true : isDump(object) ? false : undefined);
}

function seedManifest(cluster: Cluster, object: KubeObject, namespace: string): void {
  const { entry } = draftWrite(cluster, { object, namespace, manager: "kubectl", method: "apply" });
  const statesHistory = isCrd(object) && listAt(object, "status", "storedVersions").length > 0;
  cluster.put(statesHistory ? { ...entry, object: { ...entry.object, status: object.status } } : entry);
}

function seedDump(cluster: Cluster, dump: KubeObject, namespace: string): void {
  const object = withField(
    dump,
    "metadata",
    withField(objectAt(dump, "metadata"), "managedFields", undefined),
  );
  const { entry, handler } = draftWrite(cluster, {
    object,
    namespace,
    manager: "kubectl-client-side-apply",
    method: "create",
  });
  const managers =
    managersOfDump(dump, entry.managers) ??
    presumedManagers(cluster.find(entry.ref), entry.object, handler.layout);
  cluster.put({ ...entry, object: withField(entry.object, "status", dump.status), managers, dumped: true });
  // A dump rarely includes Services, so assume that those which its webhooks and APIServices call are up.
  for (const config of clientConfigsOf(dump)) {
    const service = serviceBehind(config);
    if (service) cluster.endpoints.presume(service);
  }
}

/**
 * `kubectl get` hides `managedFields` by default. An object without them is taken to be kubectl's if it has the
 * annotation of a client-side apply and lacks Helm's label; of any other, the managers are unknown.
 */
function managersOfDump(dump: KubeObject, asKubectl: Manager[]): Manager[] | undefined {
  const listed = readManagedFields(dump);
  if (listed.length > 0) return listed;
  const byHelm = label(dump, "app.kubernetes.io/managed-by") === "Helm";
  return !byHelm && annotation(dump, LAST_APPLIED) ? asKubectl : undefined;
}

function clientConfigsOf(object: KubeObject): (Json | undefined)[] {
  if (isCrd(object)) return [readCrd(object).conversionWebhook];
  if (object.kind !== "APIService")
    return listAt(object, "webhooks").map((webhook) => at(webhook, "clientConfig"));
  const isDown = (condition: Json): boolean =>
    at(condition, "type") === "Available" && at(condition, "status") === "False";
  return listAt(object, "status", "conditions").some(isDown) ? [] : [object.spec];
}
