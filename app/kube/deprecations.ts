// From which minor the API server warns of a built-in API, as the lifecycle tags in k8s.io/api have it.
import { builtInLife } from "./built-in.ts";

/** An API is deprecated three minors before it is removed, apart from these. */
const USUAL_NOTICE = 3;
const DEPRECATED_IN = new Map([
  ["admissionregistration.k8s.io/v1beta1", 16],
  ["apiextensions.k8s.io/v1beta1", 16],
  ["batch/v1beta1", 21],
  ["discovery.k8s.io/v1beta1", 21],
  ["extensions/v1beta1", 14],
  ["policy/v1beta1", 21],
  ["rbac.authorization.k8s.io/v1beta1", 17],
  ["scheduling.k8s.io/v1beta1", 14],
  ["storage.k8s.io/v1beta1 CSINode", 17],
  ["v1 Endpoints", 33],
]);
const OTHER_SUCCESSORS = new Map([["v1 Endpoints", "discovery.k8s.io/v1 EndpointSlice"]]);

export interface Deprecation {
  since: string;
  removedIn?: string;
  replacement?: string;
}

/** Undefined unless the kind is built in, and deprecated at this minor. */
export function deprecationOf(apiVersion: string, kind: string, minor: number): Deprecation | undefined {
  const life = builtInLife(apiVersion, kind);
  if (!life) return undefined;
  const key = `${apiVersion} ${kind}`;
  const { removedIn, replacement = OTHER_SUCCESSORS.get(key) } = life;
  const usual = removedIn ? Number(removedIn.split(".")[1]) - USUAL_NOTICE : Infinity;
  const since = DEPRECATED_IN.get(key) ?? DEPRECATED_IN.get(apiVersion) ?? usual;
  return since <= minor ? { since: `1.${since}`, removedIn, replacement } : undefined;
}
