import { at, listAt, textAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import type { KubeObject, Refusal } from "../types.ts";
import { type Amounts, amountsAt, greatest, shown, sum, times } from "./amounts.ts";
import { withDefaultResources } from "./limit-ranges.ts";
import { containersOf, isCore, offspringOf } from "./pods.ts";
import { type AdmissionRequest, forbidden } from "./request.ts";
import { isInScope, usageOf } from "./usage.ts";

/** For the objects that a controller creates: how many, and the workload that is already counted for them. */
export interface Batch {
  count: number;
  owner: Entry;
}

export function checkQuota(
  cluster: Cluster,
  quota: Entry,
  request: AdmissionRequest,
  batch?: Batch,
): Refusal | undefined {
  const { object, old, served } = request;
  if (!object || !isInScope(object, quota.object) || (old && isCore(object, "Pod"))) return undefined;
  const hard = amountsAt(quota.object, "spec", "hard");
  const refuse = (why: string, path = ["spec"]): Refusal =>
    forbidden(request, quota.ref, why, [{ path, message: why }]);
  const missing = isCore(object, "Pod") ? unspecified(object, hard) : [];
  if (missing.length > 0)
    return refuse(`failed quota: ${quota.ref.name}: must specify ${missing.join("; ")}`, [
      "spec",
      "containers",
    ]);

  const wanted = sum([usageOf(object, served), times(old ? usageOf(old, served) : new Map(), -1)]);
  const limited = [...wanted].filter(([name, amount]) => amount > 0n && hard.has(name));
  if (limited.length === 0) return undefined;
  const before = usedOf(cluster, quota, batch?.owner);
  const of = (amounts: Amounts, name: string): bigint => amounts.get(name) ?? 0n;
  // Of a batch, those that fit are created, and the next is refused.
  const fitting = Math.max(
    0,
    Math.min(...limited.map(([name, amount]) => Number((of(hard, name) - of(before, name)) / amount))),
  );
  if (fitting >= (batch?.count ?? 1)) return undefined;
  const used = sum([before, times(wanted, fitting)]);
  const exceeded = limited
    .map(([name]) => name)
    .filter((name) => of(used, name) + of(wanted, name) > of(hard, name))
    .sort();
  const list = (amounts: Amounts): string =>
    exceeded.map((name) => `${name}=${shown(name, of(amounts, name))}`).join(",");
  return refuse(
    `exceeded quota: ${quota.ref.name}, requested: ${list(wanted)}, used: ${list(used)}, limited: ${list(hard)}`,
  );
}

/** A quota on CPU or memory wants every container to name its own. */
function unspecified(pod: KubeObject, hard: Amounts): string[] {
  if (at(pod, "spec", "resources")) return [];
  return [...hard.keys()].sort().flatMap((name) => {
    const [, key = "requests", resource] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(name) ?? [];
    const lacking = containersOf(pod).filter(
      ({ value }) => resource && !amountsAt(value, "resources", key).has(resource),
    );
    return lacking.length > 0
      ? [
          `${name} for: ${lacking
            .map((each) => each.name)
            .sort()
            .join(",")}`,
        ]
      : [];
  });
}

/** What the stored objects use, and what a dumped quota says is used by objects that the dump lacks. */
function usedOf(cluster: Cluster, quota: Entry, except: Entry | undefined): Amounts {
  const ranges = cluster.store.inNamespace("LimitRange", quota.ref.namespace);
  const usage = (object: KubeObject): Amounts => {
    const served = cluster.resolve(textAt(object, "apiVersion"), textAt(object, "kind"));
    const whole = isCore(object, "Pod") ? withDefaultResources(object, ranges) : object;
    return served && isInScope(whole, quota.object) ? usageOf(whole, served) : new Map();
  };
  const total = (entries: readonly Entry[]): Amounts => {
    const objects = entries.filter(({ ref }) => ref.namespace === quota.ref.namespace);
    return sum(
      objects
        .filter(({ object }) => lasts(object))
        .flatMap((entry) => [
          usage(entry.object),
          ...(entry === except || entry.ref.apiVersion.startsWith("batch/") ? [] : offspringOf(entry.object))
            // A claim that is stored counts for itself.
            .filter(
              ({ object }) =>
                !objects.some(
                  ({ ref }) =>
                    ref.kind === object.kind &&
                    ref.kind !== "Pod" &&
                    ref.name === textAt(object, "metadata", "name"),
                ),
            )
            .map(({ object, count }) => times(usage(object), count)),
        ]),
    );
  };
  const { stated } = quota;
  const unseen = stated ? [greatest([sum([amountsAt(stated.used), times(total(stated.beside), -1)])])] : [];
  return sum([total(cluster.store.all()), ...unseen]);
}

/** Not a pod that runs to its end, nor a pod or ReplicaSet that is counted with its workload. */
function lasts(object: KubeObject): boolean {
  const isPod = object.kind === "Pod";
  if (isPod && (textAt(object, "spec", "restartPolicy") || "Always") !== "Always") return false;
  const isControlled = listAt(object, "metadata", "ownerReferences").some(
    (owner) => at(owner, "controller") === true,
  );
  return !(isControlled && (isPod || object.kind === "ReplicaSet"));
}
