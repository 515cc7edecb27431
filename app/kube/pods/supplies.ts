// Whether what a pod requires is there, is still to come, or must come from outside.
import { groupBy } from "../../collections/group-by.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { ObjectRef, StoredObject } from "../types.ts";
import { asksForKeys, holdsKey, isAlwaysThere, productsOf, runsToEnd } from "./products.ts";
import type { Requirement } from "./requirements.ts";
import { allows, rightsOf } from "./rights.ts";
import { keyOf, workloadsIn } from "./state.ts";

/**
 * `late`: a planned object is it, or makes it, and is not there now. `deleted`: it was there, and nothing brings it back.
 * `no-key`: it is there without the key. `outside`: nothing is known to supply it, so it is taken to be there.
 */
export type Supply =
  { state: "met" | "outside" | "deleted" | "no-key"; by?: undefined } | { state: "late"; by: ObjectRef };

/** The objects that are, or make, each thing that a pod may require. */
export function suppliersAmong<Item extends StoredObject>(
  objects: readonly Item[],
): (requirement: Requirement) => Item[] {
  const offers = objects.flatMap((item) => [item.ref, ...productsOf(item)].map((ref) => ({ ref, item })));
  const byName = groupBy(offers, ({ ref }) => `${ref.kind}/${ref.name}`);
  return (requirement) => {
    const { kind, name, namespace } = requirement.ref;
    return (byName.get(`${kind}/${name}`) ?? [])
      .filter(({ ref }) => !namespace || ref.namespace === namespace)
      .filter(({ ref, item }) => ref !== item.ref || holdsKey(item.object, requirement))
      .map(({ item }) => item);
  };
}

/** Answers for the cluster as it is now. `planned` is all that the deployment holds, written yet or not. */
export function suppliesIn(
  cluster: Cluster,
  planned: readonly StoredObject[],
): (requirement: Requirement) => Supply {
  const { store, pods } = cluster;
  let made: Set<string> | undefined;
  let plannedFor: ((requirement: Requirement) => StoredObject[]) | undefined;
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
    const running = workloadsIn(store).filter((entry) => !runsToEnd(entry.object) && pods.hasStarted(entry));
    return [
      ...pods.jobs.map(({ unknown }) => unknown?.rights ?? []),
      ...running.map((entry) => rightsOf(store, entry)),
    ].some((rights) => allows(rights, "", plural, ...verbs));
  };

  return (requirement) => {
    const { ref } = requirement;
    const stored = cluster.find(ref)?.object;
    if (isAlwaysThere(ref) || (stored && holdsKey(stored, requirement)) || isMade(ref))
      return { state: "met" };
    const [supplier] = (plannedFor ??= suppliersAmong(planned))(requirement);
    if (supplier) return { state: "late", by: supplier.ref };
    if (stored)
      return { state: asksForKeys(stored) || mayBeWritten(ref, "update", "patch") ? "outside" : "no-key" };
    const [keyless] = plannedFor({ ...requirement, key: undefined });
    if (keyless) return { state: "late", by: keyless.ref };
    return { state: pods.lastSeen?.get(ref) && !mayBeWritten(ref, "create") ? "deleted" : "outside" };
  };
}
