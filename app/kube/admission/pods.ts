// The pods of a workload, and the containers of a pod.
import { ByIdentity } from "../../collections/by-identity.ts";
import { at, type Json, type JsonObject, listAt, textAt } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { groupOf } from "../objects.ts";
import type { FieldProblem, KubeObject } from "../types.ts";

export type Path = FieldProblem["path"];

const TEMPLATE = ["spec", "template"];
const WORKLOADS = new Map([
  ["apps/Deployment", { template: TEMPLATE, count: "replicas" }],
  ["apps/ReplicaSet", { template: TEMPLATE, count: "replicas" }],
  ["apps/StatefulSet", { template: TEMPLATE, count: "replicas" }],
  ["/ReplicationController", { template: TEMPLATE, count: "replicas" }],
  // A cluster has at least one node.
  ["apps/DaemonSet", { template: TEMPLATE, count: "" }],
  // However many it may run at once, a Job gets by with one.
  ["batch/Job", { template: TEMPLATE, count: "" }],
  ["batch/CronJob", { template: ["spec", "jobTemplate", ...TEMPLATE], count: "" }],
]);

/** Objects that a workload's controller creates, all alike. */
export interface Offspring {
  object: KubeObject;
  count: number;
  /** Of their template, in the workload. */
  path: Path;
}

const offspring = new ByIdentity<KubeObject, Offspring[]>();

/** The claims and pods of a workload, in the order that they are created. Any other object has none. */
export function offspringOf(workload: KubeObject): readonly Offspring[] {
  return offspring.get(workload, () => makeOffspring(workload));
}

function makeOffspring(workload: KubeObject): Offspring[] {
  const kind = WORKLOADS.get(`${groupOf(textAt(workload, "apiVersion"))}/${textAt(workload, "kind")}`);
  const count = Number((kind && at(workload, "spec", kind.count)) ?? 1);
  if (!kind || !Number.isInteger(count) || count < 1 || at(workload, "spec", "suspend") === true) return [];
  const { name, namespace } = objectAt(workload, "metadata");
  const from = (template: Json | undefined, of: string, prefix: string, path: Path): Offspring => {
    const suffix = workload.kind === "StatefulSet" ? "0" : "xxxxx";
    const metadata = {
      ...objectAt(template, "metadata"),
      name: `${prefix}${textAt(name)}-${suffix}`,
      namespace,
    };
    return {
      object: { apiVersion: "v1", kind: of, metadata, spec: objectAt(template, "spec") },
      count,
      path,
    };
  };
  return [
    ...listAt(workload, "spec", "volumeClaimTemplates").map((claim, index) =>
      from(claim, "PersistentVolumeClaim", `${textAt(claim, "metadata", "name")}-`, [
        "spec",
        "volumeClaimTemplates",
        index,
      ]),
    ),
    from(at(workload, ...kind.template), "Pod", "", kind.template),
  ];
}

export interface Container {
  name: string;
  value: JsonObject;
  path: Path;
  isInit: boolean;
}

export function containersOf(pod: KubeObject): Container[] {
  return ["initContainers", "containers"].flatMap((key) =>
    listAt(pod, "spec", key).map((each, index) => ({
      name: textAt(each, "name"),
      value: objectAt(each),
      path: ["spec", key, index],
      isInit: key === "initContainers",
    })),
  );
}

export function isCore(object: KubeObject | undefined, kind: string): object is KubeObject {
  return object?.apiVersion === "v1" && object.kind === kind;
}
