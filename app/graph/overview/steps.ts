// A report's steps as columns, and what each sends.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Report, ReportObject, Step } from "../../report/types.ts";
import type { Column } from "../types.ts";

/** The id of the column for what comes before all else: the chart's own CRDs, or the kinds that it finds there. */
export const GROUNDWORK = "/groundwork";

export interface Stage {
  column: Column;
  /** In their order. A hook of two events is in both stages, each time with the status that it has there. */
  objects: ReportObject[];
}

/** A report of version 0.1 has no labels, and only Helm's phases. */
function labelOfPhase({ scenario }: Report, step: Step, objects: ReportObject[]): string {
  if (objects.length > 0 && objects.every(({ delivery }) => delivery === "crd-install"))
    return "crd-install hooks";
  const event = scenario.operation === "uninstall" ? "delete" : scenario.operation;
  return (
    {
      crds: scenario.operation === "uninstall" ? "Left behind" : "crds/",
      render: "Render",
      check: "Check",
      "pre-hooks": `Pre-${event} hooks`,
      release: step.action === "delete" ? "Delete" : "Release",
      prune: "Prune",
      "post-hooks": `Post-${event} hooks`,
    }[step.phase] ?? step.phase
  );
}

const ROLES: Record<Step["action"], Column["role"]> = {
  check: "check",
  apply: "write",
  skip: "write",
  delete: "delete",
};

function noteOf({ deployerName = "Helm" }: Report, { action, status }: Step, count: number): string {
  const failed = `${deployerName} fails here`;
  if (action === "check") return { done: "passes", failed, unreached: "never reached" }[status];
  if (action === "skip") return `${counted(count, "object")}, skipped`;
  return { done: counted(count, "object"), failed, unreached: "never reached" }[status];
}

/** A report lists a hook once, under its first event; the later step names it again. */
function sentIn(
  step: Step,
  index: number,
  own: ReportObject[],
  hooks: Map<string, ReportObject[]>,
): ReportObject[] {
  const refusedEarlier = ({ status }: ReportObject): boolean =>
    status === "refused" && step.status === "done";
  const first = own
    .map((object): ReportObject =>
      object.hook && refusedEarlier(object) ? { ...object, status: "done" } : object,
    )
    .sort((a, b) => a.wave - b.wave);
  const ownByLabel = groupBy(first, ({ kind, name }) => `${kind}/${name}`);
  const isRerun = (label: string): boolean => !ownByLabel.has(label) && hooks.has(label);
  if (!step.objects.some(isRerun)) return first;

  let stopped = step.status === "unreached";
  return [...new Set(step.objects)].flatMap((label, wave) =>
    (ownByLabel.get(label) ?? hooks.get(label) ?? []).map((object): ReportObject => {
      const refused = object.status === "refused" && step.status !== "done";
      const status = refused ? "refused" : stopped ? "unreached" : "done";
      stopped ||= refused;
      return { ...object, step: index, wave, status: isRerun(label) ? status : object.status };
    }),
  );
}

export function stagesOf(report: Report): Stage[] {
  const byStep = groupBy(report.objects, ({ step }) => step);
  const hooks = groupBy(
    report.objects.filter(({ hook }) => hook && hook.events.length > 1),
    ({ kind, name }) => `${kind}/${name}`,
  );
  const ids = new Set<string>();
  return report.steps.map((step, index) => {
    const objects = sentIn(step, index, byStep.get(index) ?? [], hooks);
    const label = step.label ?? labelOfPhase(report, step, objects);
    const laysGround = index === 0 && objects.length > 0 && objects.every(({ role }) => role === "crd");
    const id = laysGround ? GROUNDWORK : ids.has(label) ? `${label} ${index}` : label;
    ids.add(id);
    const note = noteOf(report, step, objects.length);
    return { column: { id, label, note, role: ROLES[step.action], status: step.status }, objects };
  });
}
