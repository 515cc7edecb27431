// What a group's card says.
import { counted } from "../../report/counted.ts";
import type { ReportObject } from "../../report/types.ts";
import type { Card } from "../types.ts";
import { type Facts, apiGroupOf, isWorkload } from "./facts.ts";
import type { Group } from "./groups.ts";
import { standingOf } from "./marks.ts";
import { membersOf, objectCard } from "./members.ts";
import { chartName, distinct, domainOf, kindCounts, shortKind, shortName, someOf, times } from "./names.ts";

function apiWords({ sort, objects }: Group, facts: Facts): [string, ...string[]] {
  const groups = distinct(objects.map(apiGroupOf));
  const domains = distinct(groups.map(domainOf));
  const where = groups.length > 1 && domains.length === 1 ? `*.${domains[0]}` : someOf(groups);
  if (sort === "crd")
    return [
      counted(objects.length, "CRD"),
      where,
      someOf(objects.map((crd) => facts.definedKind(crd) ?? crd.name)),
    ];
  const kinds = distinct(objects.map(({ kind }) => kind));
  if (kinds.length === 1) return [times(objects.length, kinds[0] ?? ""), where];
  return [counted(objects.length, "resource"), kindCounts(objects)];
}

function operatorWords(objects: ReportObject[], names: string[]): [string, ...string[]] {
  const workloads = objects.filter(isWorkload);
  const webhooks = objects.filter(({ role }) => role === "webhook").length;
  const serves = [
    ...(webhooks > 0 ? [counted(webhooks, "webhook")] : []),
    ...(objects.some(({ role }) => role === "api-service") ? ["APIService"] : []),
  ];
  const operates = workloads.some((workload) => workload.operates);
  if (workloads.length > 1)
    return [
      counted(workloads.length, operates ? "operator" : "server"),
      [someOf(names), ...serves].join(" + "),
    ];
  const noun = operates ? "Operator" : webhooks > 0 ? "Webhook server" : "API server";
  const [name = ""] = names;
  const parts = [kindCounts(workloads), ...serves].join(" + ");
  return name === "" || name === "operator" ? [noun, parts] : [name, noun, parts];
}

/** The title, and the lines under it. */
function wordsFor(group: Group, facts: Facts, alone: boolean): [string, ...string[]] {
  const { sort, objects } = group;
  if (sort === "crd" || sort === "custom") return apiWords(group, facts);
  const nameOf = (object: ReportObject): string => shortName(object, facts.report.scenario.release);
  const charts = distinct(objects.map(({ chart }) => chart));
  const workloads = objects.filter(isWorkload);
  if (charts.length > 1) {
    const title =
      sort === "operator" ? counted(workloads.length, "operator") : counted(objects.length, "object");
    return [title, someOf(charts.map(chartName))];
  }
  const names = workloads.map(nameOf);
  const rest = objects.length - workloads.length;
  // The lane already gives the name of a workload that is called after its chart.
  const ownName = workloads.length === 1 && names[0] === chartName(charts[0] ?? "") ? "" : names[0];
  if (sort === "operator") return operatorWords(objects, workloads.length === 1 ? [ownName ?? ""] : names);
  if (workloads.length === 1) {
    const more = rest > 0 ? ` +\u00a0${counted(rest, "object").replace(" ", "\u00a0")}` : "";
    return ownName ? [ownName, kindCounts(workloads) + more] : [kindCounts(workloads), `${names[0]}${more}`];
  }
  const kinds = distinct(objects.map(({ kind }) => shortKind(kind)));
  if (kinds.length === 1) return [times(objects.length, kinds[0] ?? ""), someOf(objects.map(nameOf))];
  if (workloads.length > 1)
    return [`${counted(workloads.length, "workload")}${rest > 0 ? ` + ${rest}` : ""}`, someOf(names)];
  const noun =
    sort === "webhook" || sort === "hook" ? sort : alone || group.troubled ? "object" : "other object";
  return [counted(objects.length, noun), kindCounts(objects)];
}

/** `alone`: no other card shares its lane and column. */
export function groupCard(id: string, group: Group, facts: Facts, alone: boolean): Card {
  const { sort, objects } = group;
  const [first] = objects;
  if (first && objects.length === 1 && !isWorkload(first)) return objectCard(id, first, facts);
  const [title, ...lines] = wordsFor(group, facts, alone);
  const card = { ...standingOf(objects, facts), id, title, lines };
  const shown = sort === "other" && objects.some(isWorkload) ? "workload" : sort;
  return first && objects.length === 1
    ? { ...card, sort: shown, name: `${first.kind} ${first.name}` }
    : { ...card, sort: shown, members: () => membersOf(id, objects, facts) };
}
