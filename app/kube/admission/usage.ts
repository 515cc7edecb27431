// What an object counts for in a ResourceQuota.
import { at, type Json, listAt, textAt, textsAt } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { resourceOf } from "../objects.ts";
import { NANO } from "../quantity.ts";
import type { KubeObject, ServedKind } from "../types.ts";
import { type Amounts, amountsAt, podTotal, sum } from "./amounts.ts";
import { containersOf, isCore } from "./pods.ts";
import { selects } from "./selectors.ts";

/** These can be counted under their bare names too. */
const COUNTED =
  /^(pods|services|secrets|configmaps|persistentvolumeclaims|replicationcontrollers|resourcequotas)$/;

export function usageOf(object: KubeObject, served: ServedKind): Amounts {
  const resource = resourceOf(served);
  const usage = new Map([[`count/${resource}`, NANO]]);
  if (COUNTED.test(resource)) usage.set(resource, NANO);
  const own = USAGES.get(resource)?.(object) ?? [];
  return new Map([...usage, ...own]);
}

type Usage = [name: string, amount: bigint][];

const USAGES = new Map<string, (object: KubeObject) => Usage>([
  ["pods", podUsage],
  ["services", serviceUsage],
  ["persistentvolumeclaims", claimUsage],
]);

function podUsage(pod: KubeObject): Usage {
  const overhead = amountsAt(pod, "spec", "overhead");
  const requests = [...sum([podTotal(pod, "requests"), overhead])];
  return [
    ...requests.filter(([name]) => !name.includes("/")),
    ...requests.map(([name, amount]): Usage[0] => [`requests.${name}`, amount]),
    ...[...podTotal(pod, "limits")].map(([name, amount]): Usage[0] => [
      `limits.${name}`,
      amount + (overhead.get(name) ?? 0n),
    ]),
  ];
}

function serviceUsage({ spec }: KubeObject): Usage {
  const type = at(spec, "type");
  if (type !== "NodePort" && type !== "LoadBalancer") return [];
  const allocates = type === "NodePort" || at(spec, "allocateLoadBalancerNodePorts") !== false;
  const { length } = listAt(spec, "ports").filter((port) => allocates || at(port, "nodePort"));
  return [
    ["services.nodeports", BigInt(length) * NANO],
    ["services.loadbalancers", type === "LoadBalancer" ? NANO : 0n],
  ];
}

function claimUsage({ spec }: KubeObject): Usage {
  const storage = amountsAt(spec, "resources", "requests").get("storage") ?? 0n;
  const name = textAt(spec, "storageClassName");
  const ofClass: Usage = [
    [`${name}.storageclass.storage.k8s.io/requests.storage`, storage],
    [`${name}.storageclass.storage.k8s.io/persistentvolumeclaims`, NANO],
  ];
  return [["requests.storage", storage], ...(name ? ofClass : [])];
}

/** A quota with scopes counts only the pods that are in all of them. */
export function isInScope(object: KubeObject, quota: KubeObject): boolean {
  const scopes = [
    ...textsAt(quota, "spec", "scopes").map((scopeName) => ({ scopeName, operator: "Exists" })),
    ...listAt(quota, "spec", "scopeSelector", "matchExpressions"),
  ];
  return scopes.every((scope) => isCore(object, "Pod") && podIsIn(scope, object));
}

function podIsIn(scope: Json, pod: KubeObject): boolean {
  const name = textAt(scope, "scopeName");
  if (name === "PriorityClass") {
    const className = textAt(pod, "spec", "priorityClassName") || undefined;
    return selects({ matchExpressions: [{ ...objectAt(scope), key: "className" }] }, { className });
  }
  const hasDeadline = typeof at(pod, "spec", "activeDeadlineSeconds") === "number";
  const reserves = containersOf(pod).some(({ value }) =>
    ["cpu", "memory"].some((resource) => amountsAt(value, "resources", "requests").get(resource)),
  );
  return [hasDeadline ? "Terminating" : "NotTerminating", reserves ? "NotBestEffort" : "BestEffort"].includes(
    name,
  );
}
