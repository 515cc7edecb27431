import { field, type Json } from "../../json/value.ts";
import { isCollection, isRatcheted, type Place, placesIn } from "../resources/places.ts";
import type { CelRule, Schema } from "../schema.ts";
import { tokenize, usesOldSelf } from "./tokens.ts";

export interface DueRule {
  rule: CelRule;
  place: Place;
  /** It compares the value with the one before. */
  isTransition: boolean;
}

/** The `x-kubernetes-validations` of a place, and of all inside it, that have to be evaluated. */
export function dueRules(root: Place, minor: number): DueRule[] {
  const due: DueRule[] = [];
  const visit = (place: Place, insideUnchanged: boolean): void => {
    if (place.value === null) return;
    const unchanged = insideUnchanged || isRatcheted(place, minor);
    for (const rule of place.schema["x-kubernetes-validations"] ?? []) {
      const isTransition = usesOldSelf(rule.rule ?? "");
      const applies = isTransition ? (place.old ?? null) !== null || rule.optionalOldSelf : !unchanged;
      if (applies && !isAboutAbsentField(rule.rule ?? "", place)) due.push({ rule, place, isTransition });
    }
    for (const inner of placesIn(place, "bracketed", mayHaveRules)) visit(inner, unchanged);
  };
  visit(root, false);
  return due;
}

function mayHaveRules(value: Json, schema: Schema): boolean {
  return isCollection(value) || schema["x-kubernetes-validations"] !== undefined;
}

/** `!has(self.x) || …` is the commonest form of rule. Without an x it holds, and CEL need not be loaded. */
function isAboutAbsentField(rule: string, { value }: Place): boolean {
  const name = /^\s*!has\(self\.([A-Za-z\d]+)\)\s*\|\|/.exec(rule)?.[1];
  return name !== undefined && field(value, name) === undefined && !isConditional(rule);
}

/** `a || b ? c : d` is not an alternative, but a condition. */
function isConditional(rule: string): boolean {
  let depth = 0;
  return tokenize(rule).some(({ text }) => {
    if (text === "(") depth++;
    if (text === ")") depth--;
    return text === "?" && depth === 0;
  });
}
