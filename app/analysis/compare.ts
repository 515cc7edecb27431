import type { Deployment } from "../deployment/deployment.ts";
import { crdsAmong, type ChartObject } from "../deployment/objects.ts";
import { withoutUnrendered } from "../deployment/unrendered.ts";
import { pause } from "../errors/cancel.ts";
import { readCrd } from "../kube/crd.ts";
import { valuesInForce } from "../release/values.ts";
import type { Comparison, CrdChange, FindingSummary, ObjectChanges } from "../report/types.ts";
import { problemId } from "../rules/all.ts";
import { crdDifference, differs, otherChanges } from "../rules/evidence/crd-difference.ts";
import { subjectsOf, touchesOf } from "../rules/evidence/failures.ts";
import { earlierInstall } from "../sequence/earlier-install.ts";
import type { Touch, Trace } from "../trace/trace.ts";
import { examine, type Diagnosis } from "./diagnose.ts";

const MOST_FIELDS = 200;
const FIELD_ORDER = ["removed", "added", "changed"];

function byName(objects: ChartObject[]): Map<string, ChartObject> {
  return new Map(crdsAmong(objects).map((crd) => [crd.ref.name, crd]));
}

/** What the upgrade sets out to do, by whether it is left done. */
interface Progress {
  done: Touch[];
  blocked: Touch[];
}

function progressOf(trace: Trace): Progress {
  const refused = new Set(subjectsOf(trace.failures));
  const rolledBack = trace.failures.length > 0 && trace.deployment.flags.atomic;
  const isDone = ({ subject, reached }: Touch): boolean => reached && !refused.has(subject) && !rolledBack;
  const touches = touchesOf(trace).filter(({ effect }) => effect !== "skip" && effect !== "keep");
  return { done: touches.filter(isDone), blocked: touches.filter((touch) => !isDone(touch)) };
}

function crdNames(touches: Touch[]): Set<string> {
  return new Set(crdsAmong(touches.map(({ subject }) => subject)).map(({ ref }) => ref.name));
}

function crdChanges(trace: Trace, progress: Progress): CrdChange[] {
  const { origin, manifest = [], hooks = [] } = trace.previous ?? {};
  const after = byName(trace.objects);
  // A release's Secret lacks the crds/ of subcharts, and the cluster's copies are what count.
  const crds =
    origin?.crds ??
    [...after.values()].flatMap((crd) => {
      const object = crd.delivery === "crds" && trace.before.server.get(crd.ref);
      return object ? { ...crd, object } : [];
    });
  const templated = [...hooks, ...manifest];
  const known = new Set(withoutUnrendered(templated, trace.rendering));
  const before = byName([...crds, ...templated.filter((old) => known.has(old) || after.has(old.ref.name))]);
  const [done, blocked] = [crdNames(progress.done), crdNames(progress.blocked)];
  for (const { applied, failuresBefore } of trace.jobs)
    for (const crd of applied) (failuresBefore === 0 ? done : blocked).add(readCrd(crd).name);
  const versionsOf = (crd?: ChartObject): string[] =>
    crd ? readCrd(crd.object).versions.map(({ name }) => name) : [];
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((name): CrdChange[] => {
    const [old, current] = [before.get(name), after.get(name)];
    const fate = { applied: done.has(name), ...(!done.has(name) && blocked.has(name) && { blocked: true }) };
    if (!old || !current) {
      const versions = { added: versionsOf(current), removed: versionsOf(old) };
      return [{ name, change: old ? "removed" : "added", ...fate, versions, fields: [], moreFields: 0 }];
    }
    const difference = crdDifference(old.object, current.object);
    const settings = [...difference.settings, ...otherChanges(old.object, current.object)];
    if (!differs({ ...difference, settings })) return [];
    const fields: CrdChange["fields"] = [
      ...settings.map((detail) => ({ version: "", path: "", change: "changed" as const, detail })),
      ...difference.fields.map(({ version, path, change, detail }) => ({ version, path, change, detail })),
    ].sort((a, b) => FIELD_ORDER.indexOf(a.change) - FIELD_ORDER.indexOf(b.change));
    const moreFields = Math.max(0, fields.length - MOST_FIELDS);
    return [
      {
        name,
        change: "changed",
        ...fate,
        versions: difference.versions,
        fields: fields.slice(0, MOST_FIELDS),
        moreFields,
      },
    ];
  });
}

function objectChanges(all: Touch[]): ObjectChanges {
  const touches = all.filter(({ subject }) => subject.delivery === "template");
  const having = (wanted: Touch["effect"]): string[] =>
    touches.filter(({ effect }) => effect === wanted).map(({ subject }) => subject.label);
  return { added: having("create"), changed: having("change"), deleted: having("delete") };
}

/** The findings of a fresh install. The cluster files describe a cluster that has the release, so they are left out. */
async function installFindings(
  { scenario, deployment }: Diagnosis,
  { source, values }: Deployment,
): Promise<FindingSummary[]> {
  const { problems } = await examine({
    cluster: { ...scenario.cluster, files: [] },
    deployments: [{ ...deployment, operation: "install", source, values, flags: {}, builtFrom: undefined }],
  });
  return problems.map((problem) => ({
    id: problemId(problem),
    rule: problem.rule,
    severity: problem.severity,
    message: problem.message,
  }));
}

async function findingChanges(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Comparison["findings"]> {
  const { deployment, trace } = diagnosis;
  if (deployment.earlier.recorded || !trace.previous?.origin) return { added: [], gone: [] };
  await pause(signal);
  const before = await installFindings(diagnosis, earlierInstall(deployment));
  await pause(signal);
  const after = await installFindings(diagnosis, {
    ...deployment,
    values: valuesInForce(deployment, trace.previous),
  });
  const only = (these: FindingSummary[], those: FindingSummary[]): FindingSummary[] =>
    these.filter(({ id }) => !those.some((other) => other.id === id));
  return { added: only(after, before), gone: only(before, after) };
}

export async function compareCharts(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Comparison> {
  const { trace } = diagnosis;
  const { objectDiffs } = await import("./object-diffs.ts");
  const progress = progressOf(trace);
  return {
    crds: crdChanges(trace, progress),
    objects: objectChanges(progress.done),
    ...(trace.failures.length > 0 && { blocked: objectChanges(progress.blocked) }),
    diffs: [
      ...objectDiffs(trace, progress.done),
      ...objectDiffs(trace, progress.blocked).map((diff) => ({ ...diff, blocked: true })),
    ],
    findings: await findingChanges(diagnosis, signal),
  };
}
