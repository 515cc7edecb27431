import { groupBy } from "../collections/group-by.ts";
import { crdRef, crdsAmong, definedKind, kindKey, type ChartObject } from "../deployment/objects.ts";
import { readCrd } from "../kube/crd.ts";
import type { KubeObject } from "../kube/types.ts";
import { owningRelease } from "../release/ownership.ts";
import type { LedgerEntry } from "../report/types.ts";
import { placeOf } from "../rules/evidence/places.ts";
import { liveCopy } from "../rules/evidence/suppliers.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";

function ownerOf({ before }: Trace, crd: KubeObject): string | undefined {
  const live = liveCopy(before, crd);
  if (!live) return undefined;
  const release = owningRelease(live);
  return release
    ? `release ${release}`
    : before.server.managersOf(crdRef(readCrd(crd).name)).join(", ") || "unknown";
}

/** Without each CRD's life, which takes further plans. */
export function writeLedger(trace: Trace, ids: ObjectIds): LedgerEntry[] {
  const charts = new Set(trace.charts.map(({ id }) => id));
  const users = groupBy(ids, ([{ ref }]) => kindKey(ref));
  const entry = (crd: KubeObject, copies: ChartObject[]): LedgerEntry => {
    const { name, group, kind, scope, versions } = readCrd(crd);
    const clusterOwner = ownerOf(trace, crd);
    return {
      name,
      group,
      kind,
      scope,
      versions: versions.map((version) => ({
        name: version.name,
        served: version.served,
        storage: version.storage,
      })),
      suppliers: copies.map((copy) => ({
        chart: charts.has(copy.document.chart) ? copy.document.chart : trace.chart.name,
        delivery: copy.delivery,
        source: placeOf(copy),
        object: ids.get(copy) ?? copy.label,
      })),
      ...(clusterOwner && { clusterOwner }),
      usedBy: (users.get(definedKind(crd)) ?? []).map(([, id]) => id),
    };
  };
  const inChart = groupBy(crdsAmong([...new Set([...trace.objects, ...ids.keys()])]), ({ ref }) => ref.name);
  const usedFromCluster = crdsAmong(trace.before.server.custom()).filter(
    ({ ref, object }) => !inChart.has(ref.name) && users.has(definedKind(object)),
  );
  return [
    ...[...inChart.values()].flatMap((copies) => (copies[0] ? [entry(copies[0].object, copies)] : [])),
    ...usedFromCluster.map(({ object }) => entry(object, [])),
  ];
}
