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
  /** The kinds whose entries no clone shares. Any other is copied before it is changed. */
  private own = new Set<string>();
  /** What was put since `review` last let it go, so that letting time pass need not look at all. */
  private fresh: Entry[] = [];

  clone(): ObjectStore {
    const copy = new ObjectStore();
    copy.kinds = new Map(this.kinds);
    copy.fresh = [...this.fresh];
    this.own.clear();
    return copy;
  }

  /** The stored objects that are new or changed, or that the last review kept. */
  recent(): Entry[] {
    return [...new Set(this.fresh)].filter((entry) => this.get(entry.ref) === entry);
  }

  review(keeps: (entry: Entry) => boolean): void {
    this.fresh = this.recent().filter(keeps);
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
    return this.ofGroups(() => true);
  }

  ofGroups(isWanted: (group: string) => boolean): Entry[] {
    return [...this.kinds].flatMap(([key, entries]) => (isWanted(groupOf(key)) ? [...entries.values()] : []));
  }

  put(entry: Entry): void {
    this.writable(entry.ref).set(nameKey(entry.ref), entry);
    this.fresh.push(entry);
  }

  remove(ref: ObjectRef): void {
    this.writable(ref).delete(nameKey(ref));
  }

  private writable({ apiVersion, kind }: ObjectRef): Map<string, Entry> {
    const key = kindKey(groupOf(apiVersion), kind);
    const entries = (this.own.has(key) && this.kinds.get(key)) || new Map(this.kinds.get(key));
    this.kinds.set(key, entries);
    this.own.add(key);
    return entries;
  }
}
