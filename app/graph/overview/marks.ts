import type { ReportObject } from "../../report/types.ts";
import type { Card, Mark, Tone } from "../types.ts";
import { type Facts, whyLate } from "./facts.ts";

const MOST_MARKS = 2;

/** Each object gets the first word that fits it. */
function wordFor(object: ReportObject, facts: Facts): [text: string, tone: Tone] | undefined {
  const { id, name, role, effect, status, hook, step } = object;
  const { operation } = facts.report.scenario;
  if (status === "refused") return [object.stuck ? "stuck" : "refused", "error"];
  if (facts.late.has(id)) return [whyLate(object), "error"];
  if (effect === "delete")
    return ["deleted", role === "crd" || facts.troubleOf(object) ? "error" : "neutral"];
  if (effect === "keep") return ["kept", "neutral"];
  if (effect === "skip") {
    const change = role === "crd" ? facts.unapplied.get(name) : undefined;
    if (change) return [change === "added" ? "not added" : "left stale", "warning"];
    return [operation === "uninstall" ? "left" : "skipped", "neutral"];
  }
  if (hook) return step === facts.objects.get(id)?.step ? undefined : ["run again", "neutral"];
  if (effect === "change") return ["changed", "accent"];
  return effect === "create" && operation === "upgrade" ? ["added", "ok"] : undefined;
}

const WEIGHTS: Tone[] = ["error", "warning", "ok", "accent", "neutral"];

/** A word has a count unless it fits all of the objects. */
function marksOn(objects: ReportObject[], facts: Facts): Mark[] {
  const counts = new Map<string, { tone: Tone; count: number }>();
  for (const object of objects) {
    const [text, tone] = wordFor(object, facts) ?? [];
    if (text && tone) counts.set(text, { tone, count: (counts.get(text)?.count ?? 0) + 1 });
  }
  return [...counts]
    .map(([text, { tone, count }]) => ({ text: count === objects.length ? text : `${count} ${text}`, tone }))
    .sort((a, b) => WEIGHTS.indexOf(a.tone) - WEIGHTS.indexOf(b.tone));
}

/** How it goes for the objects of one card. */
export function standingOf(
  objects: ReportObject[],
  facts: Facts,
): Omit<Card, "id" | "sort" | "title" | "lines"> {
  const findings = facts.findingsOn(objects);
  const troubles = new Set(objects.map((object) => facts.troubleOf(object)));
  const trouble = (["error", "warning"] as const).find((each) => troubles.has(each));
  const statuses = new Set(objects.map(({ status }) => status));
  const marks = marksOn(objects, facts);
  // Colour alone does not tell of a finding.
  if (trouble && marks[0]?.tone !== "error" && marks[0]?.tone !== trouble)
    marks.unshift({ text: trouble, tone: trouble });
  return {
    status: (["refused", "done"] as const).find((status) => statuses.has(status)) ?? "unreached",
    trouble,
    marks: marks.slice(0, MOST_MARKS),
    items: objects.map(({ id }) => id),
    findings,
  };
}
