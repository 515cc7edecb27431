// What a group opens into: its charts, then its kinds, then its objects, never more than a screenful or two at once.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { ReportObject } from "../../report/types.ts";
import type { Card, CardSort } from "../types.ts";
import { type Facts, apiGroupOf, isWorkload } from "./facts.ts";
import { standingOf } from "./marks.ts";
import { chartName, kindCounts, shortKind, shortName, someOf, times } from "./names.ts";

const MOST_UNSORTED = 10;
const MOST_MEMBERS = 50;

export function sortOf(object: ReportObject, facts: Facts): CardSort {
  const { id, role, operates, hook } = object;
  if (role !== "other") return role === "api-service" ? "webhook" : role;
  if (hook) return "hook";
  if (operates || facts.backends.has(id)) return "operator";
  return isWorkload(object) ? "workload" : "other";
}

export function objectCard(id: string, object: ReportObject, facts: Facts): Card {
  const defined = facts.definedKind(object);
  const title = defined ? `${defined} CRD` : shortKind(object.kind);
  return {
    ...standingOf([object], facts),
    id,
    sort: sortOf(object, facts),
    title,
    lines: [defined ? apiGroupOf(object) : shortName(object, facts.report.scenario.release)],
    name: `${title} ${object.name}`,
  };
}

function partsOf(objects: ReportObject[]): [key: string, title: string, objects: ReportObject[]][] {
  const byChart = [...groupBy(objects, ({ chart }) => chart)];
  if (byChart.length > 1 && byChart.length <= MOST_MEMBERS)
    return byChart.map(([chart, own]) => [chart, chartName(chart), own]);
  const byKind = [...groupBy(objects, ({ kind }) => shortKind(kind))];
  if (byKind.length > 1 && byKind.length <= MOST_MEMBERS && objects.length > MOST_UNSORTED)
    return byKind.map(([kind, own]) => [kind, times(own.length, kind), own]);
  let size = 1;
  while (objects.length > size * MOST_MEMBERS) size *= MOST_MEMBERS;
  return Array.from({ length: Math.ceil(objects.length / size) }, (_, index) => {
    const own = objects.slice(index * size, (index + 1) * size);
    return [String(index), `${index * size + 1} to ${index * size + own.length}`, own];
  });
}

export function membersOf(parent: string, objects: ReportObject[], facts: Facts): Card[] {
  const { release } = facts.report.scenario;
  return partsOf(objects).map(([key, title, own]) => {
    const [first] = own;
    if (first && own.length === 1) return objectCard(`${parent} > ${first.id}`, first, facts);
    const id = `${parent} > ${key}`;
    const sorts = new Set(own.map((object) => sortOf(object, facts)));
    const line = own.every(({ kind }) => kind === first?.kind)
      ? someOf(
          own.slice(0, MOST_MEMBERS).map((object) => facts.definedKind(object) ?? shortName(object, release)),
        )
      : `${counted(own.length, "object")}: ${kindCounts(own)}`;
    return {
      ...standingOf(own, facts),
      id,
      sort: (sorts.size === 1 && [...sorts][0]) || "other",
      title,
      lines: [line],
      members: () => membersOf(id, own, facts),
    };
  });
}
