import { Optional } from "@marcbachmann/cel-js";
import { isObject, type Json } from "../../input/json.ts";

import type { Place } from "../resources/places.ts";
import type { Verdict } from "../resources/validate.ts";
import type { CelRule } from "../schema.ts";
import type { FieldProblem } from "../types.ts";
import type { DueRule } from "./due.ts";
import { computedMessage, evaluate, serverError } from "./environment.ts";
import { followFieldPath } from "./field-path.ts";
import { COMPREHENSIONS, renamed, tokenize } from "./tokens.ts";
import { toCel } from "./values.ts";

/** A rule that may take more steps than this is not run: the server would give up on it too, or nearly. */
const MOST_STEPS = 10_000_000;

/** Only inside `withPatterns`. */
export function evaluateRules(due: DueRule[]): Verdict {
  const verdict: Verdict = { problems: [], unchecked: [] };
  for (const each of due) runRule(each, verdict);
  return verdict;
}

function runRule({ rule, place, isTransition }: DueRule, verdict: Verdict): void {
  const text = rule.rule?.trim() ?? "";
  const { field, schema } = place;
  try {
    if (mayRunLong(text, place.value)) throw new Error("too many steps");
    const old = (place.old ?? null) === null || !isTransition ? undefined : toCel(place.old, schema, true);
    const variables = {
      self: toCel(place.value, schema, isTransition),
      oldSelf: old ?? null,
      optionalOldSelf: Optional.of(old),
    };
    // An optional has to be declared as one, and so needs a name of its own.
    const result = evaluate(
      rule.optionalOldSelf ? renamed(text, "oldSelf", "optionalOldSelf") : text,
      variables,
    );
    if (typeof result !== "boolean") throw new Error("the result is not a boolean");
    if (!result) verdict.problems.push(failure(rule, place, messageOf(rule, variables)));
  } catch (error) {
    const words = serverError(error);
    if (words)
      verdict.problems.push(
        field.invalid(schema.type ?? "", `${words} evaluating rule: ${rule.message?.trim() || text}`),
      );
    else
      verdict.unchecked.push({
        path: field.path,
        message: `${field.name || "the object"}: ${text.replace(/\s+/g, " ")}`,
      });
  }
}

function messageOf({ rule = "", message, messageExpression = "" }: CelRule, variables: Record<string, unknown>): string {
  return computedMessage(() => evaluate(messageExpression, variables)) || message?.trim() || `failed rule: ${rule.trim()}`;
}

function failure(
  { reason, fieldPath = "" }: CelRule,
  { field, schema }: Place,
  message: string,
): FieldProblem {
  const place = followFieldPath(fieldPath, schema, field) ?? field;
  if (reason === "FieldValueRequired") return place.required(message);
  if (reason === "FieldValueForbidden") return place.forbidden(message);
  return reason === "FieldValueDuplicate"
    ? place.duplicate(schema.type ?? "")
    : place.invalid(schema.type ?? "", message);
}

function mayRunLong(rule: string, value: Json): boolean {
  const open: boolean[] = [];
  let deepest = 0;
  let previous = "";
  for (const { text } of tokenize(rule)) {
    if (text === "(") open.push(COMPREHENSIONS.has(previous));
    if (text === ")") open.pop();
    deepest = Math.max(deepest, open.filter(Boolean).length);
    previous = text;
  }
  return deepest > 1 && Math.max(2, widest(value)) ** deepest > MOST_STEPS;
}

function widest(value: Json | undefined): number {
  const children = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return children.reduce<number>((most, child) => Math.max(most, widest(child)), children.length);
}
