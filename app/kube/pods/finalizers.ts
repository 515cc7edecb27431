// A deleted object stays until its operator has taken its finalizer off.
import { ByIdentity } from "../../collections/by-identity.ts";
import { textsAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry, ObjectStore } from "../cluster/object-store.ts";
import { objectAt, withField } from "../edit.ts";
import { annotation, groupOf, refOf } from "../objects.ts";
import type { KubeObject, ObjectRef } from "../types.ts";
import { runsToEnd } from "./products.ts";
import { allows, rightsOf } from "./rights.ts";
import { type Hold, keyOf, workloadsIn } from "./state.ts";

/** The control plane sees to its own. */
const BUILT_IN = /^(kubernetes|orphan|foregroundDeletion)$|^([\w-]+\.)*(kubernetes|k8s)\.io(\/|$)/;

export function finalizersOf(object: KubeObject): string[] {
  return textsAt(object, "metadata", "finalizers").filter((name) => !BUILT_IN.test(name));
}

/** The workloads that may update an object. Where RBAC tells nothing of them, those that came with its CRD. */
export function operatorsOf(cluster: Cluster, store: ObjectStore, ref: ObjectRef): ObjectRef[] {
  const group = groupOf(ref.apiVersion);
  const plural = cluster.resolve(ref.apiVersion, ref.kind)?.plural ?? "";
  const crd = cluster.crds.get(group, ref.kind);
  // Many workloads may update a built-in kind, so that right does not show whose the finalizer is.
  if (!crd) return [];
  const workloads = workloadsIn(store)
    .filter(({ object }) => !runsToEnd(object))
    .map((entry) => ({ entry, rights: rightsOf(store, entry) }));
  const entitled = workloads.filter(({ rights }) => allows(rights, group, plural, "update", "patch"));
  const definition = store.get(refOf(crd, ""));
  const companions = workloads.filter(
    ({ entry, rights }) => rights.length === 0 && definition && cameTogether(entry, definition),
  );
  return (entitled.length > 0 ? entitled : companions).map(({ entry }) => entry.ref);
}

function cameTogether(one: Entry, other: Entry): boolean {
  const marks = [
    ({ createdAt }: Entry) => createdAt,
    ({ object }: Entry) => annotation(object, "meta.helm.sh/release-name"),
  ];
  return marks.some((mark) => mark(one) !== undefined && mark(one) === mark(other));
}

/** A CRD may take thousands of resources with it. */
const knownOperators = new ByIdentity<ObjectStore, ObjectRef[]>();

/** An operator that the cluster has never shown is taken to run elsewhere. */
function holdOn(cluster: Cluster, entry: Entry): Hold | undefined {
  const finalizers = finalizersOf(entry.object);
  const { lastSeen } = cluster.pods;
  if (finalizers.length === 0 || !lastSeen) return undefined;
  const operators = knownOperators.get(
    lastSeen,
    () => operatorsOf(cluster, lastSeen, entry.ref),
    keyOf({ ...entry.ref, namespace: "", name: "" }),
  );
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
