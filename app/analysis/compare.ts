import type { ChartSource } from "../archive/types.ts";
import type { ValueSource } from "../helm/types.ts";
import { readCrd } from "../kube/crd.ts";
import { valuesInForce } from "../plan/configure.ts";
import { earlierValues } from "../plan/earlier-values.ts";
import { crdsAmong } from "../plan/objects.ts";
import type { ChartObject, Touch, Trace } from "../plan/trace.ts";
import type { Comparison, CrdChange, FindingSummary } from "../report/types.ts";
import { problemId } from "../rules/all.ts";
import { crdDifference, differs } from "../rules/evidence/crd-difference.ts";
import { touchesOf } from "../rules/evidence/failures.ts";
import { examine, type Diagnosis } from "./diagnose.ts";
import { pause } from "../input/pause.ts";

const MOST_FIELDS = 200;
const FIELD_ORDER = ["removed", "added", "changed"];

function byName(objects: ChartObject[]): Map<string, ChartObject> {
  return new Map(crdsAmong(objects).map((crd) => [crd.ref.name, crd]));
}

function crdChanges(trace: Trace): CrdChange[] {
  const { crds = [], manifest = [], hooks = [] } = trace.previous ?? {};
  const [before, after] = [byName([...crds, ...hooks, ...manifest]), byName(trace.objects)];
  const acted = new Set(
    crdsAmong(
      touchesOf(trace)
        .filter(({ effect }) => effect !== "skip" && effect !== "keep")
        .map(({ subject }) => subject),
    ).map(({ ref }) => ref.name),
  );
  const versionsOf = (crd?: ChartObject): string[] =>
    crd ? readCrd(crd.object).versions.map(({ name }) => name) : [];
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((name): CrdChange[] => {
    const [old, current] = [before.get(name), after.get(name)];
    const applied = acted.has(name);
    if (!old || !current) {
      const versions = { added: versionsOf(current), removed: versionsOf(old) };
      return [{ name, change: old ? "removed" : "added", applied, versions, fields: [], moreFields: 0 }];
    }
    const difference = crdDifference(old.object, current.object);
    if (!differs(difference)) return [];
    const fields: CrdChange["fields"] = [
      ...difference.settings.map((detail) => ({ version: "", path: "", change: "changed" as const, detail })),
      ...difference.fields.map(({ version, path, change, detail }) => ({ version, path, change, detail })),
    ].sort((a, b) => FIELD_ORDER.indexOf(a.change) - FIELD_ORDER.indexOf(b.change));
    const moreFields = Math.max(0, fields.length - MOST_FIELDS);
    return [
      {
        name,
        change: "changed",
        applied,
        versions: difference.versions,
        fields: fields.slice(0, MOST_FIELDS),
        moreFields,
      },
    ];
  });
}

function objectChanges(trace: Trace): Comparison["objects"] {
  const touches = touchesOf(trace).filter(({ subject }) => subject.delivery === "template");
  const having = (wanted: Touch["effect"]): string[] =>
    touches.filter(({ effect }) => effect === wanted).map(({ subject }) => subject.label);
  return { added: having("create"), changed: having("change"), deleted: having("delete") };
}

/** The findings of a fresh install. The cluster files describe a cluster that has the release, so they are left out. */
async function installFindings(
  { scenario }: Diagnosis,
  chart: ChartSource,
  values: ValueSource[],
): Promise<FindingSummary[]> {
  const { problems } = await examine(
    { chart },
    { ...scenario, operation: "install", values, flags: {}, cluster: [] },
  );
  return problems.map((problem) => ({
    id: problemId(problem),
    rule: problem.rule,
    severity: problem.severity,
    message: problem.message,
  }));
}

export async function compareCharts(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Comparison> {
  const { charts, scenario, trace } = diagnosis;
  await pause(signal);
  const before = await installFindings(
    diagnosis,
    charts.previous ?? charts.chart,
    earlierValues(charts, scenario),
  );
  await pause(signal);
  const after = await installFindings(diagnosis, charts.chart, valuesInForce(scenario, trace.previous));
  const only = (these: FindingSummary[], those: FindingSummary[]): FindingSummary[] =>
    these.filter(({ id }) => !those.some((other) => other.id === id));
  return {
    crds: crdChanges(trace),
    objects: objectChanges(trace),
    findings: { added: only(after, before), gone: only(before, after) },
  };
}
