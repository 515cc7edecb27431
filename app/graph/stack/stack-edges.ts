// One edge for each pair of parts: what one needs of the other, or else only that it comes after it.
import { groupBy } from "../../collections/group-by.ts";
import type { ReportPartNeed, StackSummary } from "../../report/types.ts";
import type { Edge } from "../types.ts";

const MOST_LABEL = 20;
/** Of the edges of a need, the weightiest gives the label. */
const WEIGHTS: ReportPartNeed["kind"][] = ["kind", "capability", "webhook", "object", "namespace"];

export function stackEdges({ tool, parts, needs }: StackSummary, isRoomy: boolean): Edge[] {
  const parents = new Map(parts.map(({ name, parent }) => [name, parent]));
  const lineage = new Map(
    parts.flatMap(({ name, parent }) => (parent === undefined ? [] : [[name, [parent]]])),
  );
  // That a part finds what its own maker supplies goes without saying, and would tie every card to the root.
  const telling = needs.filter(
    ({ from, to, declared }) => from !== to && (isRoomy || !declared || !reaches(lineage, from, to)),
  );
  const ofNeeds = [...groupBy(telling, ({ from, to }) => JSON.stringify([from, to])).values()].flatMap(
    (all): Edge[] => {
      // Charts alone declare no order: the picture is the answer.
      const broken = all.filter(({ declared, finding }) => (tool === "charts" ? finding : !declared));
      const [first] = (broken.length > 0 ? broken : all).toSorted(
        (a, b) => WEIGHTS.indexOf(a.kind) - WEIGHTS.indexOf(b.kind),
      );
      if (!first) return [];
      const isBroken = broken.length > 0;
      return [
        {
          from: first.to,
          to: first.from,
          label: labelOf(first),
          sort: first.kind === "kind" || first.kind === "capability" ? "crd" : "operator",
          broken: isBroken,
          quiet: !isRoomy && !isBroken,
        },
      ];
    },
  );
  const orderOnly = (from: string, to: string, label: string): Edge => ({
    from,
    to,
    label,
    broken: false,
    quiet: true,
    faint: true,
  });
  const named = parts.flatMap(({ name, after }) =>
    [...new Set(after)].map((other) => orderOnly(other, name, "goes before")),
  );
  const linked = new Set([...ofNeeds, ...named].flatMap(({ from, to }) => [from, to]));
  const children = groupBy(parts, ({ parent }) => parent);
  const isWrapper = (name: string): boolean => linked.has(name) && children.get(name)?.length === 1;
  const made = [...parents].flatMap(([name, parent]) =>
    parent !== undefined && (isRoomy || linked.has(name) || isWrapper(parent))
      ? [orderOnly(parent, name, "creates")]
      : [],
  );
  return withoutImplied(ofNeeds, [...named, ...made]);
}

/** An order that other declared edges already imply needs no line. */
function withoutImplied(ofNeeds: Edge[], orders: Edge[]): Edge[] {
  const declared = [...ofNeeds.filter(({ broken }) => !broken), ...orders];
  const before = new Map(
    [...groupBy(declared, ({ to }) => to)].map(([to, edges]) => [to, edges.map(({ from }) => from)]),
  );
  const drawn = new Set(ofNeeds.map(({ from, to }) => JSON.stringify([from, to])));
  const kept = orders.filter(({ from, to }) => {
    const pair = JSON.stringify([from, to]);
    const isImplied = before.get(to)?.some((other) => other !== from && reaches(before, other, from));
    return !isImplied && !drawn.has(pair) && drawn.add(pair);
  });
  return [...ofNeeds, ...kept];
}

function reaches(steps: ReadonlyMap<string, string[]>, start: string, goal: string): boolean {
  const seen = new Set(steps.get(start));
  for (const name of seen) for (const next of steps.get(name) ?? []) seen.add(next);
  return seen.has(goal);
}

function labelOf({ kind, objects, what }: ReportPartNeed): string {
  if (kind === "webhook" || kind === "namespace") return kind;
  if (kind === "object") return /Secret|ConfigMap|ServiceAccount/.exec(what)?.[0] ?? "object";
  const [first = "kind", ...more] = new Set(objects.map((label) => label.replace(/\/.*/s, "")));
  const name = first.length > MOST_LABEL ? `${first.slice(0, MOST_LABEL - 1)}…` : first;
  return more.length > 0 ? `${name} +${more.length}` : name;
}
