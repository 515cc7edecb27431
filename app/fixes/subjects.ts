// Which of a chart's objects a problem is about, and how to name them.
import { groupBy } from "../collections/group-by.ts";
import { crdsAmong, definedKind, kindKey, type ChartObject } from "../deployment/objects.ts";
import { isCrd } from "../kube/objects.ts";
import { ofKind } from "../rules/evidence/failures.ts";
import type { Problem } from "../rules/rule.ts";
import type { Cause, Trace } from "../trace/trace.ts";

/** The CRDs that a problem names, and the chart's CRDs for the resources that it names. */
export function crdsOf({ subjects, providers = [] }: Problem, trace: Trace): ChartObject[] {
  const named = crdsAmong([...subjects, ...providers]);
  const kinds = new Set(subjects.map(({ ref }) => kindKey(ref)));
  named.forEach(({ object }) => kinds.delete(definedKind(object)));
  return [
    ...new Set(named),
    ...crdsAmong(trace.objects).filter(({ object }) => kinds.has(definedKind(object))),
  ];
}

export function resourcesOf({ subjects }: Problem): ChartObject[] {
  return subjects.filter(({ object }) => !isCrd(object));
}

/** Every CRD that comes from the same files as these: one text may make many, so they are edited together. */
export function withFileMates(crds: ChartObject[], trace: Trace): ChartObject[] {
  const files = new Set(crds.map(({ document }) => document.file));
  return crdsAmong(trace.objects).filter(({ document }) => files.has(document.file));
}

/** The last of each name. */
export function distinct(objects: ChartObject[]): ChartObject[] {
  return [...groupBy(objects, ({ label, ref }) => `${ref.namespace} ${label}`).values()].flatMap((copies) =>
    copies.slice(-1),
  );
}

export function causesOf<Kind extends Cause["kind"]>(
  problem: Problem,
  kind: Kind,
): Extract<Cause, { kind: Kind }>[] {
  return ofKind(problem.failures ?? [], kind).map(({ cause }) => cause);
}

/** Those that the release being upgraded has in its manifest. */
export function inPreviousRelease(objects: ChartObject[], { previous }: Trace): ChartObject[] {
  const labels = new Set(previous?.manifest.map(({ label }) => label));
  return objects.filter(({ label }) => labels.has(label));
}

/** The folder of the chart or subchart that holds a file. */
export function folderOf(file: string): string {
  return /^(charts\/[^/]+\/)*/.exec(file)?.[0] ?? "";
}

/** The place in its chart's templates/ for a file that is not a template yet. */
export function inTemplates(file: string): string {
  return `${folderOf(file)}templates/${file.slice(folderOf(file).length)}`;
}

/** `the CRD widgets.example.com`, `3 CRDs`, `Widget/main`, `3 Widget objects` or `3 resources`. */
export function named(objects: ChartObject[]): string {
  const all = distinct(objects);
  const [first] = all;
  const crds = all.every(({ object }) => isCrd(object));
  if (first && all.length === 1) return crds ? `the CRD ${first.ref.name}` : first.label;
  if (crds) return `${all.length} CRDs`;
  return `${all.length} ${first && all.every(({ ref }) => ref.kind === first.ref.kind) ? `${first.ref.kind} objects` : "resources"}`;
}

/** `a step outside Helm`, or `a step outside the sync`. */
export function extraStep({ deployer }: Trace): string {
  return `a step outside ${deployer.onlyTemplates ? `the ${deployer.operation}` : deployer.name}`;
}
