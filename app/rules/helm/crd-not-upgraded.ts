import { groupBy } from "../../collections/group-by.ts";
import { crdsAmong, definedKind, kindKey, type ChartObject } from "../../deployment/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { chartOf } from "../../release/release.ts";
import type { Failure, Trace } from "../../trace/trace.ts";
import { crdDifference, differenceLines, differs, gains } from "../evidence/crd-difference.ts";
import { refusedFor, subjectsOf, touchesOf, unknownKinds } from "../evidence/failures.ts";
import { named, namedCrds, someOf } from "../evidence/phrases.ts";
import { crdsServing, isSupplied, liveCopy } from "../evidence/suppliers.ts";
import { lampCrd } from "../manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "../rule.ts";

/** The Job that applies a CRD only after a resource of its kind has been refused or pruned. */
function lateJob({ jobs, failures, steps }: Trace, crd: KubeObject): ChartObject | undefined {
  const kind = definedKind(crd);
  return jobs.find(({ applied, step }) => {
    if (!applied.some((each) => definedKind(each) === kind)) return false;
    const pruned = steps
      .slice(0, step)
      .flatMap(({ touches }) => touches.filter(({ result }) => result?.dropped.length));
    const refused = subjectsOf(failures.filter((failure) => failure.step < step));
    return [...refused, ...pruned.map(({ subject }) => subject)].some(({ ref }) => kindKey(ref) === kind);
  })?.subject;
}

/** The CRDs in crds/ that the cluster lacks, or holds in an older form, when Helm is done. */
function staleCrds(trace: Trace): ChartObject[] {
  const folder = crdsAmong(trace.objects).filter(({ delivery }) => delivery === "crds");
  const previous = new Map(chartOf(trace.previous).crds.map(({ ref, object }) => [ref.name, object]));
  const isStale = ({ ref, object }: ChartObject): boolean => {
    if (trace.previous && lateJob(trace, object)) return true;
    const live = liveCopy(trace.intended, object);
    if (!live) return !!trace.previous && !isSupplied(trace.intended, object);
    if (!liveCopy(trace.before, object) || !differs(crdDifference(live, object))) return false;
    // A cluster that is only ahead of the chart is not stale.
    const old = previous.get(ref.name);
    return gains(crdDifference(live, object)) || (!!old && differs(crdDifference(old, object)));
  };
  return [...groupBy(folder, ({ ref }) => ref.name).values()].flatMap((copies) =>
    copies.every(isStale) ? copies.slice(0, 1) : [],
  );
}

function detailsOf(trace: Trace, stale: ChartObject[]): string[] {
  const lines = stale.flatMap(({ ref, object }) => {
    const live = liveCopy(trace.intended, object);
    const job = lateJob(trace, object);
    if (job) return [`${ref.name}: ${job.label} applies it too late`];
    if (!live) return [`${ref.name}: not in the cluster`];
    const changes = differenceLines(crdDifference(live, object));
    return stale.length === 1
      ? changes
      : [`${ref.name}: ${changes.length === 1 ? changes.join() : `${changes.length} changes`}`];
  });
  return someOf(lines);
}

/** Whether a Job ran that has the means to apply CRDs, from a source that is not known. */
function hasCrdUpgradeHook({ jobs }: Trace): boolean {
  return jobs.some(({ unknown, assumed }) => unknown?.writesCrds && !assumed);
}

function failuresFrom({ trace, failures }: Evidence, kinds: Set<string>): Failure[] {
  const unknown = unknownKinds(failures).filter(
    ({ cause }) => crdsServing(trace, cause.subject.ref).length > 0,
  );
  return [...unknown, ...refusedFor(failures, "unknown-field", "invalid-resource")].filter(({ cause }) =>
    kinds.has(kindKey(cause.subject.ref)),
  );
}

function onUpgrade(evidence: Evidence, stale: ChartObject[]): NewProblem {
  const { trace } = evidence;
  const kinds = new Set(stale.map(({ object }) => definedKind(object)));
  const failures = failuresFrom(evidence, kinds);
  const pruned = touchesOf(trace).filter(
    ({ subject, result }) => result?.dropped.length && kinds.has(kindKey(subject.ref)),
  );
  const victims = [...new Set([...subjectsOf(failures), ...pruned.map(({ subject }) => subject)])];
  const { names, pick } = named(victims);
  const crds = namedCrds(stale);
  const effect =
    failures.length > 0
      ? `, so ${names} ${pick("is", "are")} refused`
      : victims.length > 0
        ? `, so ${names} ${pick("loses", "lose")} fields`
        : "";
  const hooked = hasCrdUpgradeHook(trace);
  return {
    severity: failures.length > 0 ? "error" : hooked && victims.length === 0 ? "note" : "warning",
    key: "crds",
    message: `${trace.deployer.name} does not apply ${crds.names}, which ${crds.pick("is", "are")} new or changed in crds/${effect}`,
    why: "Helm installs crds/ on the first install only. An upgrade never looks at the folder, so the new version runs against the old definitions.",
    advice: "Apply the new chart's CRDs with `kubectl apply --server-side` before the upgrade.",
    assumes: hooked
      ? "that the chart's Job, which may apply these CRDs itself, does not; --assume-jobs takes it that it does"
      : undefined,
    details: someOf([
      ...pruned
        .flatMap(
          ({ subject, result }) => result?.dropped.map(({ message }) => `${subject.label}: ${message}`) ?? [],
        )
        .slice(0, 4),
      ...detailsOf(trace, stale),
    ]),
    subjects: victims.length > 0 ? victims : stale,
    providers: stale,
    failures,
  };
}

function onInstall({ trace }: Evidence, stale: ChartObject[]): NewProblem {
  const { names, pick } = namedCrds(stale);
  const { dryRun } = trace.deployment.flags;
  const skipCrds = trace.deployment.flags.skipCrds || trace.deployer.skipsCrdsFolder;
  return {
    severity: skipCrds || dryRun ? "note" : "warning",
    key: "crds",
    message: `The cluster keeps its older ${pick("copy", "copies")} of ${names}`,
    why:
      skipCrds || dryRun
        ? "Helm skips crds/ here, so the cluster's copy stays."
        : "Helm 3 leaves a CRD from crds/ alone when the cluster already has one of that name.",
    advice: "Apply the chart's CRDs with `kubectl apply --server-side` first.",
    details: detailsOf(trace, stale),
    subjects: stale,
    providers: stale,
  };
}

export const crdNotUpgraded: Rule = {
  name: "crd-not-upgraded",
  manual: {
    summary: "A CRD in crds/ has changed, and the cluster keeps the old one.",
    explanation:
      "An upgrade never reads crds/, and a Helm 3 install does not change a CRD that exists. This is normally a warning. It is an error when a resource in the release is refused without the change, and a note when a Job of unknown effect may apply the CRDs. A Job that runs kubectl on mounted CRD files is acted out.",
    example: {
      "old/crds/lamp.yaml": lampCrd(),
      "crds/lamp.yaml": lampCrd({ fields: "size: { type: integer }, colour: { type: string }" }),
    },
    flags: "--upgrade-from old",
  },
  find(evidence) {
    const { operation } = evidence.trace.deployment;
    const stale = operation === "uninstall" ? [] : staleCrds(evidence.trace);
    if (stale.length === 0) return [];
    return [operation === "upgrade" ? onUpgrade(evidence, stale) : onInstall(evidence, stale)];
  },
};
