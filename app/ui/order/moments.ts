// The player's script: the operation cut into the moments worth pausing at.
import { shortKind } from "../../graph/overview/names.ts";
import { type Stage, stagesOf } from "../../graph/overview/steps.ts";
import type { Column, Layout } from "../../graph/types.ts";
import { groupBy } from "../../collections/group-by.ts";
import { deployerOf } from "../../report/deployers.ts";
import { counted } from "../../report/counted.ts";
import type { Report, ReportObject, Step } from "../../report/types.ts";
import type { Emphasis } from "../graph/card-node.tsx";

export interface Moment {
  step: number;
  column: Column;
  objects: ReportObject[];
  /** What Helm does, as a sentence. */
  text: string;
  /** `refused`: the server turns something down, though Helm stops at another moment. */
  status: Step["status"] | "refused";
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

function describe(objects: ReportObject[], deployer: string): string {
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
  return `${deployer} ${parts.join(" and ")}.`;
}

function describeStep({ role, label }: Column, deployer: string): string {
  if (role === "wait") return `${deployer} waits for what it has sent.`;
  return role === "check"
    ? `Nothing is written until the ${label.toLowerCase()} passes.`
    : `${deployer} has nothing to send.`;
}

/** Cuts wherever the key changes, so the order is kept. */
function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const keys = items.map(keyOf);
  const starts = keys.flatMap((key, index) => (index === 0 || key !== keys[index - 1] ? index : []));
  return starts.map((start, index) => items.slice(start, starts[index + 1]));
}

const has = (objects: ReportObject[], wanted: ReportObject["status"]): boolean =>
  objects.some(({ status }) => status === wanted);

/** Waves of ordinary objects go by as one moment; each kind of any other object gets its own. */
function cut(objects: ReportObject[]): ReportObject[][] {
  const waves = runsOf(objects, ({ wave, status }) => `${wave} ${status === "unreached"}`);
  const keyOf = (wave: ReportObject[]): unknown => {
    const notable = wave.find((object) => object.role !== "other" || object.hook);
    return has(wave, "refused") ? wave : `${notable?.kind} ${has(wave, "unreached")}`;
  };
  return runsOf(waves, keyOf).map((run) => run.flat());
}

function momentsIn({ column, objects }: Stage, step: number, deployer: string): Moment[] {
  const parts = cut(objects);
  if (parts.length === 0)
    return [{ step, column, objects, text: describeStep(column, deployer), status: column.status }];
  // Helm tries the rest of a batch after a refusal, and stops only then.
  const stop = Math.max(
    0,
    parts.findIndex((part) => has(part, "refused")),
    parts.findLastIndex((part) => has(part, "done")),
  );
  const statusAt = (part: ReportObject[], at: number): Moment["status"] =>
    at === stop ? "failed" : has(part, "refused") ? "refused" : at < stop ? "done" : "unreached";
  return parts.map((part, at) => ({
    step,
    column,
    objects: part,
    text: describe(part, deployer),
    status: column.status === "failed" ? statusAt(part, at) : column.status,
  }));
}

export function momentsOf(report: Report): Moment[] {
  return stagesOf(report).flatMap((stage, step) => momentsIn(stage, step, deployerOf(report)));
}

/** The cards that a moment is about stand out, and those still to come step back. */
export function emphasisAt({ nodes }: Layout, moments: Moment[], at: number): Map<string, Emphasis> {
  const sentBy = (some: Moment[]): Set<string> =>
    new Set(
      some.flatMap(({ column, objects }) => [column.id, ...objects.map(({ id }) => `${column.id} ${id}`)]),
    );
  const [now, past] = [sentBy(moments.slice(at, at + 1)), sentBy(moments.slice(0, at))];
  const stopped = moments[at]?.status === "failed";
  const emphasis = new Map<string, Emphasis>();
  for (const { id, column, items, sort, trouble } of nodes) {
    const keys = sort === "gate" ? [column] : items.map((item) => `${column} ${item}`);
    // What Helm stops at is part of that moment, wherever it stands.
    const stays = sort === "outside" || sort === "gate" || (stopped && trouble === "error");
    if (keys.some((key) => now.has(key))) emphasis.set(id, "now");
    else if (!stays && !keys.some((key) => past.has(key))) emphasis.set(id, "aside");
  }
  return emphasis;
}

function tenseOf({ step, wave }: ReportObject, moment: Moment): "past" | "now" | "ahead" {
  if (step !== moment.step) return step < moment.step ? "past" : "ahead";
  return wave < (moment.objects[0]?.wave ?? 0)
    ? "past"
    : wave > (moment.objects.at(-1)?.wave ?? 0)
      ? "ahead"
      : "now";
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
  for (const copy of copies) {
    const { effect, status } = copy;
    if (status === "refused" || effect === "skip") continue;
    const tense = tenseOf(copy, moment);
    const lacking: boolean = state === "missing" || state === "not yet";
    if (tense === "ahead") state = lacking ? "not yet" : state;
    else if (effect === "delete") state = "deleted";
    else if (lacking) state = tense === "now" ? "just added" : "exists";
  }
  return state;
}
