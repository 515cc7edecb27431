import { type Json, sameJson } from "../../json/value.ts";
import type { Entry, ObjectStore } from "../cluster/object-store.ts";
import { groupOf } from "../objects.ts";
import type { KubeObject, ObjectRef, Refusal, StoredObject } from "../types.ts";

/** What came of running a Job. */
export interface JobRun {
  job: ObjectRef;
  /** The CRDs that it wrote. */
  applied: KubeObject[];
  made: ObjectRef[];
  /** Whether it ends only once other pods are ready. */
  waits: boolean;
  /** The server's answer to a command that it cannot do without. */
  refusal?: Refusal;
  /** Set where it runs a program whose effect is not known: what it has the means to do. */
  unknown?: { writesCrds: boolean; rights: Json[] };
  /** Whether the user has said to take it that an unknown program does what is needed. */
  assumed?: boolean;
}

/** Why a deleted object cannot go. A CRD or Namespace is held by an object that it contains. */
export interface Hold {
  /** The object that has the finalizers. */
  on: ObjectRef;
  finalizers: string[];
  /** The workloads that could have taken them off, and are gone. */
  operators: ObjectRef[];
}

const WORKLOADS = [
  ["batch", "Job"],
  ["apps", "Deployment"],
  ["apps", "StatefulSet"],
  ["apps", "DaemonSet"],
  ["apps", "ReplicaSet"],
  ["", "ReplicationController"],
  ["", "Pod"],
] as const;

export function workloadsIn(store: ObjectStore): Entry[] {
  return WORKLOADS.flatMap(([group, kind]) => store.ofKind(group, kind));
}

/** Those whose pods have not started as they now are, in the order of `workloadsIn`. */
export function unstartedIn(store: ObjectStore, pods: PodState): Entry[] {
  const recent = store.recent();
  return WORKLOADS.flatMap(([group, kind]) =>
    recent.filter(
      (entry) =>
        entry.ref.kind === kind && groupOf(entry.ref.apiVersion) === group && !pods.hasStarted(entry),
    ),
  );
}

/** The same for every version of an object. */
export function keyOf({ apiVersion, kind, namespace, name }: ObjectRef): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace}/${name}`;
}

/** What has happened on the nodes, which no stored object shows here. */
export class PodState {
  /** Each workload as it was when its pods started. */
  private started = new Map<string, KubeObject>();
  /** In the order that they ran. What a Job made outlives the Job. */
  jobs: readonly JobRun[] = [];
  /** The objects that have been deleted and cannot go. */
  holds = new Map<string, Hold>();
  /** What the cluster held when time last passed. */
  lastSeen?: ObjectStore;

  clone(): PodState {
    return Object.assign(new PodState(), this, {
      started: new Map(this.started),
      holds: new Map(this.holds),
    });
  }

  /** A workload that has not changed keeps the pods that it has, whatever has become of their needs. */
  hasStarted({ ref, object }: StoredObject): boolean {
    const then = this.started.get(keyOf(ref));
    return !!then && (then === object || sameJson(then.spec, object.spec));
  }

  start({ ref, object }: StoredObject): void {
    this.started.set(keyOf(ref), object);
  }

  forget(ref: ObjectRef): void {
    this.started.delete(keyOf(ref));
    this.holds.delete(keyOf(ref));
  }
}
