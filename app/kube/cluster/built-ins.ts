// The built-in kinds of a version, in the form that every request looks them up in.
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { builtInKinds } from "../built-in.ts";
import { groupOf, versionOf } from "../objects.ts";
import type { ServedKind } from "../types.ts";

/** By apiVersion, then by kind. */
type Served = Map<string, Map<string, ServedKind>>;

const byMinor = new Map<number, Served>();

function servedIn(minor: number): Served {
  const served: Served = new Map();
  for (const { apiVersion, kind, resource: plural, scope } of builtInKinds(minor)) {
    if (scope === "subresource") continue;
    const [group, version, namespaced] = [groupOf(apiVersion), versionOf(apiVersion), scope === "namespaced"];
    getOrInsert(served, apiVersion, () => new Map()).set(kind, {
      group,
      version,
      kind,
      plural,
      namespaced,
      by: "built-in",
    });
  }
  return served;
}

export function builtInKind(minor: number, apiVersion: string, kind: string): ServedKind | undefined {
  return getOrInsert(byMinor, minor, () => servedIn(minor))
    .get(apiVersion)
    ?.get(kind);
}
