import { at, textAt, textsAt } from "../../json/value.ts";
import { readCrd } from "../crd.ts";
import type { KubeObject, ObjectRef } from "../types.ts";

/** The established CRDs, and the names that they have taken in their groups. */
export class CrdRegistry {
  private byKind = new Map<string, KubeObject>();
  private holders = new Map<string, string>();
  /** The CRDs that want a name which another has. */
  waiting = new Map<string, ObjectRef>();

  clone(): CrdRegistry {
    const copy = new CrdRegistry();
    copy.byKind = new Map(this.byKind);
    copy.holders = new Map(this.holders);
    copy.waiting = new Map(this.waiting);
    return copy;
  }

  get(group: string, kind: string): KubeObject | undefined {
    return this.byKind.get(`${group}/${kind}`);
  }

  all(): KubeObject[] {
    return [...this.byKind.values()];
  }

  /** Why the CRD's names are not accepted, if another CRD has one of them. */
  conflictOf(crd: KubeObject): string | undefined {
    const { name } = readCrd(crd);
    const taken = claimsOf(crd).findLast(({ key }) => (this.holders.get(key) ?? name) !== name);
    return taken && `${JSON.stringify(taken.name)} is already in use`;
  }

  add(crd: KubeObject): void {
    const { name, group, kind } = readCrd(crd);
    this.byKind.set(`${group}/${kind}`, crd);
    for (const { key } of claimsOf(crd)) if (!this.holders.has(key)) this.holders.set(key, name);
  }

  /** Whether it had been established. */
  remove(crd: KubeObject): boolean {
    const { name, group, kind } = readCrd(crd);
    if (this.get(group, kind) !== crd) return false;
    for (const { key } of claimsOf(crd)) if (this.holders.get(key) === name) this.holders.delete(key);
    return this.byKind.delete(`${group}/${kind}`);
  }
}

function claimsOf(crd: KubeObject): { key: string; name: string }[] {
  const names = at(crd, "spec", "names");
  const claim = (sort: string) => (name: string) => ({ key: `${readCrd(crd).group} ${sort} ${name}`, name });
  return [
    ...[textAt(names, "plural"), textAt(names, "singular"), ...textsAt(names, "shortNames")].map(
      claim("resource"),
    ),
    ...[textAt(names, "listKind"), textAt(names, "kind")].map(claim("kind")),
  ].filter(({ name }) => name);
}
