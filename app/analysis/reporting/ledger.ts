import { HELM_TRAITS } from "../../helm/versions.ts";
import { groupBy } from "../../input/group-by.ts";
import { readCrd } from "../../kube/crd.ts";
import type { KubeObject } from "../../kube/types.ts";
import { crdRef, crdsAmong, definedKind, kindKey } from "../../plan/objects.ts";
import { keptOnUninstall, owningRelease } from "../../plan/ownership.ts";
import type { ChartObject, Touch, Trace } from "../../plan/trace.ts";
import type { CrdFate, LedgerEntry } from "../../report/types.ts";
import { subjectsOf, touchesOf } from "../../rules/evidence/failures.ts";
import { placeOf } from "../../rules/evidence/places.ts";
import { isDropped, liveCopy } from "../../rules/evidence/suppliers.ts";
import type { ObjectIds } from "./objects.ts";

type Life = LedgerEntry["life"];

const UNTOUCHED: Life = { install: "left", upgrade: "left", skipCrds: "left", uninstall: "left" };
/** Of several copies, the one with the strongest fate decides. */
const STRENGTH: CrdFate[] = ["refused", "deleted", "kept", "created", "updated", "left", "skipped"];

/** What each operation does to one copy, by the way that it is delivered. */
function lifeOf(trace: Trace, crd: ChartObject): Life {
  const { serverSideApply } = HELM_TRAITS[trace.scenario.helm];
  const exists = trace.scenario.operation === "install" && !!liveCopy(trace.before, crd.object);
  const rewritten = serverSideApply ? "updated" : "refused";
  if (isDropped(trace, crd))
    return { install: "skipped", upgrade: "skipped", skipCrds: "skipped", uninstall: "left" };
  if (crd.delivery === "crds") {
    return {
      ...UNTOUCHED,
      install: !exists ? "created" : serverSideApply ? "updated" : "left",
      skipCrds: exists ? "left" : "skipped",
    };
  }
  if (crd.hook) {
    const runsOn = (operation: string): boolean =>
      !!crd.hook?.events.some((event) => event.endsWith(`-${operation}`));
    const install = !runsOn("install") ? "skipped" : exists ? rewritten : "created";
    return { install, upgrade: runsOn("upgrade") ? rewritten : "left", skipCrds: install, uninstall: "left" };
  }
  const install = exists ? "updated" : "created";
  return {
    install,
    upgrade: "updated",
    skipCrds: install,
    uninstall: keptOnUninstall(crd.document.content, trace.scenario.helm) ? "kept" : "deleted",
  };
}

function fateInTrace({ subject, effect, before }: Touch, refused: Set<ChartObject>): CrdFate {
  if (refused.has(subject)) return "refused";
  const fates = {
    create: "created",
    change: "updated",
    unchanged: "left",
    delete: "deleted",
    keep: "kept",
    skip: before ? "left" : "skipped",
  } as const;
  return fates[effect];
}

function strongest(fates: CrdFate[]): CrdFate {
  return STRENGTH.find((fate) => fates.includes(fate)) ?? "left";
}

/** The scenario's own operation is read from the trace, and the others follow from how the CRD is delivered. */
function lifeOfCopies(trace: Trace, copies: ChartObject[], traced: CrdFate[]): Life {
  const lives = copies.filter((copy) => trace.objects.includes(copy)).map((copy) => lifeOf(trace, copy));
  const usual = (key: keyof Life): CrdFate => strongest(lives.map((life) => life[key]));
  const life: Life = {
    install: usual("install"),
    upgrade: usual("upgrade"),
    skipCrds: usual("skipCrds"),
    uninstall: usual("uninstall"),
  };
  const { operation, flags } = trace.scenario;
  if (traced.length === 0 || flags.dryRun) return life;
  const fate = strongest(traced);
  if (operation !== "install") return { ...life, [operation]: fate };
  // --skip-crds makes no difference to a template.
  const either = life.install === life.skipCrds;
  return {
    ...life,
    ...((either || !flags.skipCrds) && { install: fate }),
    ...((either || flags.skipCrds) && { skipCrds: fate }),
  };
}

function ownerOf({ before }: Trace, crd: KubeObject): string | undefined {
  const live = liveCopy(before, crd);
  if (!live) return undefined;
  const release = owningRelease(live);
  return release
    ? `release ${release}`
    : before.server.managersOf(crdRef(readCrd(crd).name)).join(", ") || "unknown";
}

export function writeLedger(trace: Trace, ids: ObjectIds): LedgerEntry[] {
  const refused = new Set(subjectsOf(trace.failures));
  const charts = new Set(trace.charts.map(({ id }) => id));
  const users = groupBy(ids, ([{ ref }]) => kindKey(ref));
  const touches = groupBy(touchesOf(trace), ({ subject }) => subject.label);
  const entry = (crd: KubeObject, copies: ChartObject[]): LedgerEntry => {
    const { name, group, kind, scope, versions } = readCrd(crd);
    const clusterOwner = ownerOf(trace, crd);
    const traced = (touches.get(`CustomResourceDefinition/${name}`) ?? []).map((touch) =>
      fateInTrace(touch, refused),
    );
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
        chart: charts.has(copy.document.chart) ? copy.document.chart : trace.resolved.root.id,
        delivery: copy.delivery,
        source: placeOf(copy),
        object: ids.get(copy) ?? copy.label,
      })),
      ...(clusterOwner && { clusterOwner }),
      usedBy: (users.get(definedKind(crd)) ?? []).map(([, id]) => id),
      life: lifeOfCopies(trace, copies, traced),
    };
  };
  const inChart = groupBy(crdsAmong([...new Set([...trace.objects, ...ids.keys()])]), ({ ref }) => ref.name);
  const usedFromCluster = crdsAmong(trace.before.server.all()).filter(
    ({ ref, object }) => !inChart.has(ref.name) && users.has(definedKind(object)),
  );
  return [
    ...[...inChart.values()].flatMap((copies) => (copies[0] ? [entry(copies[0].object, copies)] : [])),
    ...usedFromCluster.map(({ object }) => entry(object, [])),
  ];
}
