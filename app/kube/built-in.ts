import { InputError } from "../errors/input.ts";
import { BUILT_IN_KINDS } from "./built-in-kinds.ts";

const OLDEST = 16;
const NEWEST = 36;

/** Newest first. */
export const KUBE_VERSIONS: readonly string[] = Array.from(
  { length: NEWEST - OLDEST + 1 },
  (_, index) => `1.${NEWEST - index}`,
);

export interface KubeVersion {
  /** Such as `1.30.2-gke.1`. */
  full: string;
  /** The minor whose behaviour is modelled: the newest known, for a later one. */
  minor: number;
  isNewer: boolean;
}

export function parseKubeVersion(text: string): KubeVersion {
  const [, minor, patch = "0", suffix = ""] =
    /^v?1\.(\d{1,4})(?:\.(\d{1,4}))?([-+][\w.+-]*)?$/.exec(text.trim()) ?? [];
  if (minor === undefined)
    throw new InputError(`${JSON.stringify(text)} is not a Kubernetes version such as 1.${NEWEST}`);
  if (Number(minor) < OLDEST)
    throw new InputError(`Kubernetes 1.${minor} is not modelled: choose 1.${OLDEST} to 1.${NEWEST}`);
  return {
    full: `1.${minor}.${patch}${suffix.length > 1 ? suffix : ""}`,
    minor: Math.min(Number(minor), NEWEST),
    isNewer: Number(minor) > NEWEST,
  };
}

export interface BuiltInKind {
  apiVersion: string;
  kind: string;
  resource: string;
  /** `namespaced`, `cluster`, or `subresource` for a kind such as Scale that cannot be stored. */
  scope: string;
  first: number;
  last: number;
}

const KINDS: BuiltInKind[] = BUILT_IN_KINDS.split("\n").map((row) => {
  const [apiVersion = "", kind = "", resource = "", scope = "", first, last] = row.split(" ");
  return { apiVersion, kind, resource, scope, first: Number(first), last: Number(last) };
});

/** Gone before the oldest modelled server, and still found in old charts: the first and last minor, and the kinds. */
const LONG_GONE: Record<string, [number, number, string[]]> = {
  "extensions/v1beta1": [
    1,
    15,
    ["Deployment", "DaemonSet", "ReplicaSet", "NetworkPolicy", "PodSecurityPolicy"],
  ],
  "apps/v1beta1": [5, 15, ["Deployment", "StatefulSet", "ControllerRevision"]],
  "apps/v1beta2": [8, 15, ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ControllerRevision"]],
};

export function builtInKinds(minor: number): BuiltInKind[] {
  return KINDS.filter(({ first, last }) => first <= minor && minor <= last);
}

export interface BuiltInLife {
  /** The first version that serves it, such as `1.21`; the oldest modelled one for anything older. */
  since: string;
  /** The last version that serves it; the newest modelled one if it is still served. */
  until: string;
  /** The first version without it, if it has been removed. */
  removedIn?: string;
  /** The apiVersion that serves the kind today, if it has been removed and there is one. */
  replacement?: string;
}

export function builtInLife(apiVersion: string, kind: string): BuiltInLife | undefined {
  const sameKind = KINDS.filter((each) => each.kind === kind && each.scope !== "subresource");
  const known = sameKind.find((each) => each.apiVersion === apiVersion) ?? longGone(apiVersion, kind);
  if (!known) return undefined;
  const life = { since: `1.${known.first}`, until: `1.${known.last}` };
  if (known.last === NEWEST) return life;
  const later = sameKind.filter(({ last }) => last > known.last);
  const [successor] = later.sort((a, b) => b.last - a.last || b.first - a.first);
  return {
    ...life,
    removedIn: `1.${known.last + 1}`,
    ...(successor && { replacement: successor.apiVersion }),
  };
}

function longGone(apiVersion: string, kind: string): { first: number; last: number } | undefined {
  const [first, last, kinds] = (Object.hasOwn(LONG_GONE, apiVersion) && LONG_GONE[apiVersion]) || [0, 0, []];
  return kinds.some((each) => each === kind) ? { first, last } : undefined;
}

const GROUPS = new Set(KINDS.map(({ apiVersion }) => apiVersion.replace(/\/?[^/]*$/, "")));

export function isBuiltInGroup(group: string): boolean {
  return GROUPS.has(group);
}
