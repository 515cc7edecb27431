// Whether what a pod requires is there, is still to come, or must come from outside.
import { ByIdentity } from "../../collections/by-identity.ts";
import { groupBy } from "../../collections/group-by.ts";
import { type Json, listAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { ObjectRef, StoredObject } from "../types.ts";
import { asksForKeys, holdsKey, isAlwaysThere, productsOf, runsToEnd } from "./products.ts";
import { podOf, type Requirement } from "./requirements.ts";
import { allows, rightsOf } from "./rights.ts";
import { keyOf, workloadsIn } from "./state.ts";

/**
 * `late`: a planned object is it, or makes it, and is not there now. `deleted`: it was there, and nothing brings it back.
 * `no-key`: it is there without the key. `outside`: nothing is known to supply it, so it is taken to be there.
 */
export type Supply =
  { state: "met" | "outside" | "deleted" | "no-key"; by?: undefined } | { state: "late"; by: ObjectRef };

export type Unmet = Requirement & Supply;

export function isUnmet({ state }: Supply): boolean {
  return state !== "met" && state !== "outside";
}

const offersByList = new ByIdentity<
  readonly StoredObject[],
  Map<string, { ref: ObjectRef; index: number }[]>
>();

/** The objects that are, or make, each thing that a pod may require. */
export function suppliersAmong<Item extends StoredObject>(
  objects: readonly Item[],
): (requirement: Requirement) => Item[] {
  return (requirement) => {
    const offers = offersByList.get(objects, () =>
      groupBy(
        objects.flatMap((item, index) => [item.ref, ...productsOf(item)].map((ref) => ({ ref, index }))),
        ({ ref }) => `${ref.kind}/${ref.name}`,
      ),
    );
    const { kind, name, namespace } = requirement.ref;
    return (offers.get(`${kind}/${name}`) ?? []).flatMap(({ ref, index }) => {
      const item = objects[index];
      if (!item || (namespace && ref.namespace !== namespace)) return [];
      return ref !== item.ref || holdsKey(item.object, requirement) ? item : [];
    });
  };
}

/** They run, and may write a key, before the pod's other containers ask for it. */
function hasInitContainers({ object }: StoredObject): boolean {
  return listAt(podOf(object)?.object, "spec", "initContainers").length > 0;
}

/** Answers for the cluster as it is now. `planned` is all that the deployment holds, written yet or not. */
export function suppliesIn(
  cluster: Cluster,
  planned: readonly StoredObject[],
): (requirement: Requirement) => Supply {
  const { store, pods } = cluster;
  let made: Set<string> | undefined;
  let rights: Json[] | undefined;
  const plannedFor = suppliersAmong(planned);
  const isMade = (ref: ObjectRef): boolean => {
    made ??= new Set(
      [
        ...store
          .all()
          .flatMap((entry) => (runsToEnd(entry.object) && !pods.hasStarted(entry) ? [] : productsOf(entry))),
        ...pods.jobs.flatMap((job) => job.made),
      ].map(keyOf),
    );
    return made.has(keyOf(ref));
  };
  /** A program that may write such objects may have written this one. */
  const mayBeWritten = ({ apiVersion, kind }: ObjectRef, ...verbs: string[]): boolean => {
    const plural = cluster.resolve(apiVersion, kind)?.plural ?? "";
    rights ??= [
      ...pods.jobs.flatMap(({ unknown }) => unknown?.rights ?? []),
      ...workloadsIn(store)
        .filter((entry) => (pods.hasStarted(entry) ? !runsToEnd(entry.object) : hasInitContainers(entry)))
        .flatMap((entry) => rightsOf(store, entry)),
    ];
    return allows(rights, "", plural, ...verbs);
  };

  return (requirement) => {
    const { ref } = requirement;
    const stored = cluster.find(ref)?.object;
    if (isAlwaysThere(ref) || (stored && holdsKey(stored, requirement)) || isMade(ref))
      return { state: "met" };
    const [supplier] = plannedFor(requirement);
    if (supplier) return { state: "late", by: supplier.ref };
    if (stored)
      return { state: asksForKeys(stored) || mayBeWritten(ref, "update", "patch") ? "outside" : "no-key" };
    const [keyless] = plannedFor({ ...requirement, key: undefined });
    if (keyless) return { state: "late", by: keyless.ref };
    return { state: pods.lastSeen?.get(ref) && !mayBeWritten(ref, "create") ? "deleted" : "outside" };
  };
}
