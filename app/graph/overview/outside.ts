// What the chart needs and does not bring.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Need } from "../../report/types.ts";
import type { Card, Column, Lane } from "../types.ts";
import { type Facts, isBroken } from "./facts.ts";
import { outsideId } from "./links.ts";
import { someOf } from "./names.ts";
import { GROUNDWORK } from "./steps.ts";

export const OUTSIDE_LANE: Lane = {
  id: "/outside",
  title: "The cluster",
  note: "outside the chart",
  depth: 0,
};
export const OUTSIDE_COLUMN: Column = {
  id: GROUNDWORK,
  label: "Beforehand",
  note: "must be there",
  role: "given",
  status: "done",
};
const MOST_CARDS = 4;

const kindOf = ({ api }: Need): string => api.slice(api.lastIndexOf("/") + 1);
const versionOf = ({ api }: Need): string => api.slice(0, Math.max(0, api.lastIndexOf("/")));
const groupOf = ({ api }: Need): string => api.split("/")[0] ?? "";

export function outsideCards(facts: Facts, shown: ReadonlySet<string>): Card[] {
  const needs = facts.report.needs.filter(({ from, to }) => to === undefined && shown.has(from));
  const byGroup = groupBy(needs, (need) => `${need.state} ${groupOf(need)}`);
  const groups = byGroup.size > MOST_CARDS ? groupBy(needs, ({ state }) => state) : byGroup;
  return [...groups].map(([key, own]) => {
    const missing = own.some(isBroken);
    const kinds = [...new Set(own.map(kindOf))];
    const users = missing ? own.flatMap(({ from }) => facts.objects.get(from) ?? []) : [];
    return {
      id: `outside ${key}`,
      sort: "outside",
      title: (kinds.length === 1 && kinds[0]) || counted(kinds.length, "kind"),
      lines: kinds.length === 1 ? [someOf(own.map(versionOf))] : [someOf(own.map(groupOf)), someOf(kinds)],
      status: "done",
      trouble: missing ? "error" : undefined,
      marks: [missing ? { text: "missing", tone: "error" } : { text: "in the cluster", tone: "ok" }],
      items: [...new Set(own.map(outsideId))],
      findings: facts.findingsOn(users).filter(({ severity }) => severity !== "note"),
    };
  });
}
