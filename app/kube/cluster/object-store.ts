import type { JsonObject } from "../../json/value.ts";
import type { Managed } from "../fields/managers.ts";
import { groupOf } from "../objects.ts";
import type { ObjectRef } from "../types.ts";

/** A stored object. It is never changed, only replaced. */
export interface Entry extends Managed {
  ref: ObjectRef;
  /** For a custom resource: the version that it is encoded in. */
  storedAs?: string;
  /** It came from a real cluster, with defaults that are not modelled. */
  dumped?: boolean;
  /** The cluster's time when a request created it. What the cluster files hold has always been there. */
  createdAt?: number;
  /** For a dumped quota: its `status.used`, and the objects that were stored when it said so. */
  stated?: { used: JsonObject; beside: readonly Entry[] };
}

function kindKey(group: string, kind: string): string {
  return `${group === "extensions" && kind === "Ingress" ? "networking.k8s.io" : group}/${kind}`;
}

function nameKey({ namespace, name }: ObjectRef): string {
  return `${namespace}/${name}`;
}

/** Objects by kind, whatever their version. */
export class ObjectStore {
  private kinds = new Map<string, Map<string, Entry>>();

  clone(): ObjectStore {
    const copy = new ObjectStore();
    copy.kinds = new Map([...this.kinds].map(([key, entries]) => [key, new Map(entries)]));
    return copy;
  }

  get(ref: ObjectRef): Entry | undefined {
    return this.kinds.get(kindKey(groupOf(ref.apiVersion), ref.kind))?.get(nameKey(ref));
  }

  ofKind(group: string, kind: string): Entry[] {
    return [...(this.kinds.get(kindKey(group, kind))?.values() ?? [])];
  }

  /** Of a kind of the core group. */
  inNamespace(kind: string, namespace: string): Entry[] {
    return this.ofKind("", kind).filter(({ ref }) => ref.namespace === namespace);
  }

  all(): Entry[] {
    return [...this.kinds.values()].flatMap((entries) => [...entries.values()]);
  }

  put(entry: Entry): void {
    const key = kindKey(groupOf(entry.ref.apiVersion), entry.ref.kind);
    const entries = this.kinds.get(key) ?? new Map<string, Entry>();
    this.kinds.set(key, entries.set(nameKey(entry.ref), entry));
  }

  remove(ref: ObjectRef): void {
    this.kinds.get(kindKey(groupOf(ref.apiVersion), ref.kind))?.delete(nameKey(ref));
  }
}
