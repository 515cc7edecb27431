// Who defines a kind: the chart's own CRDs, or the cluster's.
import type { Cluster } from "../../cluster/cluster.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { groupBy } from "../../collections/group-by.ts";
import {
  apiOf,
  crdRef,
  crdsAmong,
  definedKind,
  kindKey,
  servedApis,
  type ChartObject,
} from "../../deployment/objects.ts";
import { readCrd } from "../../kube/crd.ts";
import { groupOf } from "../../kube/objects.ts";
import type { KubeObject, ObjectRef } from "../../kube/types.ts";
import type { Trace } from "../../trace/trace.ts";

const crdsByKind = new ByIdentity<Trace, Map<string, ChartObject[]>>();

/** The chart's CRDs for an object's kind, whatever their versions. */
export function crdsDefining(trace: Trace, ref: ObjectRef): ChartObject[] {
  const byKind = crdsByKind.get(trace, () =>
    groupBy(crdsAmong(trace.objects), ({ object }) => definedKind(object)),
  );
  return byKind.get(kindKey(ref)) ?? [];
}

/** Those that serve the object's version, too. */
export function crdsServing(trace: Trace, ref: ObjectRef): ChartObject[] {
  return crdsDefining(trace, ref).filter(({ object }) => servedApis(object).includes(apiOf(ref)));
}

export function crdsFor(trace: Trace, subjects: readonly ChartObject[]): ChartObject[] {
  return [...new Set(subjects.flatMap(({ ref }) => crdsDefining(trace, ref)))];
}

export function liveCrdFor({ server }: Cluster, ref: ObjectRef): KubeObject | undefined {
  return server.crdFor(groupOf(ref.apiVersion), ref.kind);
}

/** The cluster's copy of a chart's CRD. */
export function liveCopy({ server }: Cluster, crd: KubeObject): KubeObject | undefined {
  return server.get(crdRef(readCrd(crd).name));
}

/** Whether the cluster has a CRD, or is assumed to serve its kind. */
export function isSupplied(world: Cluster, crd: KubeObject): boolean {
  const { group, kind, versions } = readCrd(crd);
  return (
    !!liveCopy(world, crd) || versions.some(({ name }) => world.server.resolve(`${group}/${name}`, kind))
  );
}

/** Whether this Helm throws the object away, for a hook that it does not know. */
export function isDropped(trace: Trace, { hook }: ChartObject): boolean {
  return !!hook && !!trace.rendering?.dropped.includes(hook);
}
