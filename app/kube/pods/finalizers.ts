// A deleted object stays until its operator has taken its finalizer off.
import { textsAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry, ObjectStore } from "../cluster/object-store.ts";
import { objectAt, withField } from "../edit.ts";
import { groupOf, refOf } from "../objects.ts";
import type { KubeObject, ObjectRef } from "../types.ts";
import { runsToEnd } from "./products.ts";
import { allows, rightsOf } from "./rights.ts";
import { keyOf, workloadsIn } from "./state.ts";

/** Why a deleted object cannot go. A CRD or Namespace is held by an object that it contains. */
export interface Hold {
  /** The object that has the finalizers. */
  on: ObjectRef;
  finalizers: string[];
  /** The workloads that could have taken them off, and are gone. */
  operators: ObjectRef[];
}

/** The control plane sees to its own. */
const BUILT_IN = /^(kubernetes|orphan|foregroundDeletion)$|^([\w-]+\.)*(kubernetes|k8s)\.io(\/|$)/;

function finalizersOf(object: KubeObject): string[] {
  return textsAt(object, "metadata", "finalizers").filter((name) => !BUILT_IN.test(name));
}

/** The workloads that may update an object. Where RBAC tells nothing of them, those that came with its CRD. */
function operatorsOf(cluster: Cluster, store: ObjectStore, { ref }: Entry): Entry[] {
  const group = groupOf(ref.apiVersion);
  const plural = cluster.resolve(ref.apiVersion, ref.kind)?.plural ?? "";
  const crd = cluster.crds.get(group, ref.kind);
  // Many workloads may update a built-in kind, so that right does not show whose the finalizer is.
  if (!crd) return [];
  const workloads = workloadsIn(store)
    .filter(({ object }) => !runsToEnd(object))
    .map((entry) => ({ entry, rights: rightsOf(store, entry) }));
  const entitled = workloads.filter(({ rights }) => allows(rights, group, plural, "update", "patch"));
  const since = store.get(refOf(crd, ""))?.createdAt;
  const companions = workloads.filter(
    ({ entry, rights }) => rights.length === 0 && since !== undefined && entry.createdAt === since,
  );
  return (entitled.length > 0 ? entitled : companions).map(({ entry }) => entry);
}

/** An operator that the cluster has never shown is taken to run elsewhere. */
function holdOn(cluster: Cluster, entry: Entry): Hold | undefined {
  const finalizers = finalizersOf(entry.object);
  const { lastSeen } = cluster.pods;
  if (finalizers.length === 0 || !lastSeen) return undefined;
  const operators = operatorsOf(cluster, lastSeen, entry).map(({ ref }) => ref);
  const isDeserted = operators.length > 0 && !operators.some((ref) => cluster.find(ref));
  return isDeserted ? { on: entry.ref, finalizers, operators } : undefined;
}

function withMetadata(entry: Entry, key: string, value: string | undefined): Entry {
  const metadata = withField(objectAt(entry.object, "metadata"), key, value);
  return { ...entry, object: withField(entry.object, "metadata", metadata) };
}

/** Deletes an object with all that it contains, and gives them. Those that are held stay, marked as terminating. */
export function deleteOrHold(cluster: Cluster, entry: Entry): Entry[] {
  const doomed = [entry, ...cluster.dependantsOf(entry)];
  const holds = doomed.map((each) => holdOn(cluster, each));
  holds[0] ??= holds.find(Boolean);
  if (!holds[0]) return cluster.remove(entry);
  doomed.forEach((each, index) => {
    const hold = holds[index];
    if (!hold) return void cluster.remove(each);
    cluster.put(withMetadata(each, "deletionTimestamp", new Date(0).toISOString()));
    cluster.pods.holds.set(keyOf(each.ref), hold);
  });
  return doomed;
}

/** For a Job that deletes resources in good time, or patches their finalizers away. `kinds` are as kubectl takes them. */
export function dropFinalizers(cluster: Cluster, kinds?: string[], names: string[] = []): void {
  const wanted = kinds?.map((kind) => kind.toLowerCase().split(/[./]/)[0]);
  for (const entry of cluster.store.all().filter(({ object }) => finalizersOf(object).length > 0)) {
    const { apiVersion, kind, name } = entry.ref;
    const spellings = [kind.toLowerCase(), cluster.resolve(apiVersion, kind)?.plural];
    const isNamed = names.includes(name) || !names.some((each) => /^[a-z0-9.-]+$/.test(each));
    if (!wanted || (isNamed && spellings.some((each) => wanted.includes(each))))
      cluster.put(withMetadata(entry, "finalizers", undefined));
  }
}
