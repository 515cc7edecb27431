// The player's script: the operation cut into the moments worth pausing at.
import { groupBy } from "../../input/group-by.ts";
import { counted } from "../../report/counted.ts";
import { shortKind } from "../../report/layout-cards.ts";
import { runsOf } from "../../report/layout-folds.ts";
import type { LayoutNode } from "../../report/layout-types.ts";
import type { Report, ReportObject, Step } from "../../report/types.ts";

export interface Moment {
  step: number;
  firstWave: number;
  lastWave: number;
  /** What Helm does, as a sentence. */
  text: string;
  status: Step["status"];
}

export interface KindState {
  id: string;
  kind: string;
  state: "exists" | "just added" | "not yet" | "missing" | "deleted";
}

const VERBS: Record<ReportObject["effect"], string> = {
  create: "creates",
  change: "changes",
  unchanged: "leaves unchanged",
  delete: "deletes",
  keep: "keeps",
  skip: "skips",
};

function describe(objects: ReportObject[]): string {
  const verbOf = ({ status, effect }: ReportObject): string =>
    status === "refused" && effect !== "delete" ? "sends" : VERBS[effect];
  const parts = [...groupBy(objects, verbOf)].map(([verb, group]) => {
    const kinds = [...new Set(group.map((object) => shortKind(object.kind)))];
    const listed = kinds.slice(0, 4).join(", ") + (kinds.length > 4 ? ", …" : "");
    if (group.length === 1) return `${verb} ${listed} ${group[0]?.name}`;
    const many =
      kinds.length === 1 ? `${group.length} × ${listed}` : `${counted(group.length, "object")} (${listed})`;
    return `${verb} ${many}`;
  });
  return `Helm ${parts.join(" and ")}.`;
}

function describeStep({ phase, action }: Step): string {
  if (phase === "render") return "Helm loads the chart and renders its templates.";
  return action === "check"
    ? "Helm checks the whole manifest against the cluster."
    : "Helm has nothing to send.";
}

/** Waves of ordinary objects go by as one moment; each kind of any other object gets its own. */
function cut(objects: ReportObject[]): ReportObject[][] {
  const waves = runsOf(objects, (object) => object.wave);
  const keyOf = (wave: ReportObject[]): unknown => {
    const notable = wave.find((object) => object.role !== "other" || object.hook);
    return wave.some((object) => object.status === "refused") ? wave : notable?.kind;
  };
  return runsOf(waves, keyOf).map((run) => run.flat());
}

export function momentsOf(report: Report): Moment[] {
  const byStep = groupBy(report.objects, (object) => object.step);
  return report.steps.flatMap((step, index): Moment[] => {
    const parts = cut((byStep.get(index) ?? []).toSorted((a, b) => a.wave - b.wave));
    if (parts.length === 0)
      return [{ step: index, firstWave: 0, lastWave: 0, text: describeStep(step), status: step.status }];
    const refusal = parts.findIndex((part) => part.some((object) => object.status === "refused"));
    const stop = Math.max(0, refusal);
    return parts.map((part, at) => ({
      step: index,
      firstWave: part[0]?.wave ?? 0,
      lastWave: part.at(-1)?.wave ?? 0,
      text: describe(part),
      status:
        step.status !== "failed" ? step.status : at < stop ? "done" : at === stop ? "failed" : "unreached",
    }));
  });
}

export type Tense = "past" | "now" | "ahead";

function tenseOfWaves(step: number, first: number, last: number, moment: Moment): Tense {
  if (step !== moment.step) return step < moment.step ? "past" : "ahead";
  return last < moment.firstWave ? "past" : first > moment.lastWave ? "ahead" : "now";
}

export function tenseOf(node: LayoutNode, moment: Moment): Tense | undefined {
  if (node.type === "outside" || node.type === "empty") return undefined;
  // At a gate that stops Helm, what it stops at is part of the moment.
  if (
    moment.status === "failed" &&
    node.status === "refused" &&
    node.step > moment.step &&
    node.severity === "error"
  )
    return "past";
  return tenseOfWaves(node.step, node.objects[0]?.wave ?? 0, node.objects.at(-1)?.wave ?? 0, moment);
}

/** The custom kinds that the chart supplies or needs, as they stand just after a moment. */
export function kindsAt(report: Report, moment: Moment): KindState[] {
  const kinds = new Map<string, KindState>();
  for (const { api, state } of report.needs) {
    const [group, , kind] = api.split("/");
    const id = `${kind}.${group}`;
    if (kind && (state === "missing" || state === "cluster"))
      kinds.set(id, { id, kind, state: state === "missing" ? "missing" : "exists" });
  }
  const copies = groupBy(
    report.objects.filter((object) => object.role === "crd"),
    (object) => object.name,
  );
  for (const { name, kind, group, clusterOwner } of report.ledger) {
    const id = `${kind}.${group}`;
    kinds.set(id, { id, kind, state: stateOf(copies.get(name) ?? [], clusterOwner !== undefined, moment) });
  }
  const suppliers = new Map(report.objects.map((object) => [object.id, object]));
  for (const { api, to, state } of report.needs) {
    const [group, , kind] = api.split("/");
    const id = `${kind}.${group}`;
    // An APIService answers only once its pod runs, which no step waits for.
    if (kind && to && !kinds.has(id) && suppliers.get(to)?.role !== "webhook")
      kinds.set(id, { id, kind, state: state === "late" ? "not yet" : "exists" });
  }
  return [...kinds.values()];
}

function stateOf(copies: ReportObject[], inCluster: boolean, moment: Moment): KindState["state"] {
  let state: KindState["state"] = inCluster ? "exists" : "missing";
  for (const { step, wave, effect, status } of copies) {
    if (status === "refused" || effect === "skip") continue;
    const tense = tenseOfWaves(step, wave, wave, moment);
    const lacking: boolean = state === "missing" || state === "not yet";
    if (tense === "ahead") state = lacking ? "not yet" : state;
    else if (effect === "delete") state = "deleted";
    else if (lacking) state = tense === "now" ? "just added" : "exists";
  }
  return state;
}
