// Which objects of one lane and column share a card, and what that card says.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { ReportObject } from "../../report/types.ts";
import type { Card, CardSort } from "../types.ts";
import { type Facts, apiGroupOf, isWorkload } from "./facts.ts";
import { standingOf } from "./marks.ts";
import { membersOf, objectCard, sortOf } from "./members.ts";
import { chartName, kindCounts, shortKind, shortName, someOf, times } from "./names.ts";

/** How much has a card of its own. */
export interface Detail {
  workloads: boolean;
  operators: boolean;
  /** CRDs and custom resources: by API group, by the last two labels of that, or all together. */
  apis: "group" | "domain" | "all";
  /** Each finding about ordinary objects, or all together. */
  findings: boolean;
}

export interface Group {
  key: string;
  sort: CardSort;
  /** A warning or an error is about its objects. */
  troubled: boolean;
  objects: ReportObject[];
}

/** More than this many cards of one sort in one place are a list, not a picture. */
const MOST_ALIKE = 5;
const SORT_ORDER: CardSort[] = ["crd", "custom", "operator", "webhook", "hook", "workload", "other"];

const domainOf = (group: string): string => group.split(".").slice(-2).join(".");
const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

export function groupsOf(objects: ReportObject[], facts: Facts, detail: Detail): Group[] {
  const { release } = facts.report.scenario;
  const here = new Map(objects.map((object) => [object.id, object]));
  const operators = objects.filter((object) => sortOf(object, facts) === "operator");
  const duty = ({ operates }: ReportObject): string | undefined => operates?.toSorted().join();
  const byDuty = groupBy(operators, duty);
  const jobs = objects.filter((object) => object.hook && isWorkload(object));
  const apiGroups = distinct(objects.filter(({ role }) => role === "crd").map(apiGroupOf));
  const apis = detail.apis === "group" && apiGroups.length > MOST_ALIKE ? "domain" : detail.apis;

  function keyOf(object: ReportObject): [CardSort, string] {
    const sort = sortOf(object, facts);
    const trouble = facts.troubleOf(object);
    if (sort === "crd" || sort === "custom") {
      const group = apiGroupOf(object);
      return [sort, `${{ group, domain: domainOf(group), all: "" }[apis]} ${trouble ? "!" : ""}`];
    }
    if (trouble) {
      const cause = detail.findings ? facts.findingsOn([object])[0]?.id : "";
      return [sort === "webhook" || sort === "hook" ? sort : "other", `${cause} !`];
    }
    const backend = here.get(object.backend ?? "");
    if (backend && !backend.backend && !facts.troubleOf(backend)) return keyOf(backend);
    if (sort === "operator") {
      // Several with the very same rights are one operator in parts.
      const apart = detail.operators && (!object.operates || (byDuty.get(duty(object))?.length ?? 0) < 3);
      return [sort, apart ? shortName(object, release) : ""];
    }
    if (sort === "hook")
      return [
        sort,
        detail.workloads && jobs.length > 1 && isWorkload(object) ? shortName(object, release) : "",
      ];
    if (sort === "workload" && detail.workloads) return [sort, shortName(object, release)];
    return [sort === "workload" ? "other" : sort, ""];
  }

  const keyed = objects.map((object) => ({ object, key: keyOf(object) }));
  const groups = [...groupBy(keyed, ({ key }) => key.join(" "))].map(([key, members]): Group => ({
    key,
    sort: members[0]?.key[0] ?? "other",
    troubled: members.some(({ object }) => facts.troubleOf(object)),
    objects: members.map(({ object }) => object),
  }));
  const rank = ({ troubled, sort }: Group): number => (troubled ? -1 : SORT_ORDER.indexOf(sort));
  return groups.sort((a, b) => rank(a) - rank(b));
}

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
  const noun = workloads.some(({ operates }) => operates)
    ? "Operator"
    : webhooks > 0
      ? "Webhook server"
      : "API server";
  if (workloads.length > 1)
    return [
      counted(
        workloads.length,
        noun.replace(/^[OW]/, (letter) => letter.toLowerCase()),
      ),
      [someOf(names), ...serves].join(" + "),
    ];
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
  if (charts.length > 1) return [counted(objects.length, "object"), someOf(charts.map(chartName))];
  const workloads = objects.filter(isWorkload);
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
  const noun = { webhook: "webhook", hook: "hook" }[sort as string] ?? (alone ? "object" : "other object");
  return [counted(objects.length, noun), kindCounts(objects)];
}

/** `alone`: it is not the rest that other cards leave over. */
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
