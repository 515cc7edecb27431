import { Optional } from "@marcbachmann/cel-js";
import { isObject, type Json } from "../../json/value.ts";

import type { Place } from "../resources/places.ts";
import type { CelRule, Schema } from "../schema.ts";
import type { FieldProblem, Validation } from "../types.ts";
import type { DueRule } from "./due.ts";
import { computedMessage, evaluate, serverError } from "./environment.ts";
import { estimateCost } from "./estimate.ts";
import { followFieldPath } from "./field-path.ts";
import { meter } from "./meter.ts";
import { parse } from "./syntax.ts";
import { renamed } from "./tokens.ts";
import { toCel } from "./values.ts";

const RULE_BUDGET = 1_000_000;
const OBJECT_BUDGET = 10_000_000;

/** Only inside `withPatterns`. */
export function evaluateRules(due: DueRule[]): Validation {
  const validation: Validation = { problems: [], unchecked: [] };
  // Counting is slow, and hardly any resource is large enough to need it.
  const bounds = due.map(mostCost);
  const counts =
    bounds.some((bound) => bound > RULE_BUDGET) || bounds.reduce((a, b) => a + b, 0) > OBJECT_BUDGET;
  let spent = 0;
  for (const each of due) {
    const cost = runRule(each, validation, counts);
    spent += cost;
    if (cost <= RULE_BUDGET && spent <= OBJECT_BUDGET) continue;
    const { rule, place } = each;
    const words =
      cost > RULE_BUDGET
        ? `'operation cancelled: actual cost limit exceeded': no further validation rules will be run due to call cost exceeds limit for rule: ${nameOf(rule)}`
        : "validation failed due to running out of cost budget, no further validation rules will be run";
    validation.problems.push(place.field.invalid(place.schema.type ?? "", words));
    break;
  }
  return validation;
}

function nameOf({ rule = "", message }: CelRule): string {
  return message?.trim() || rule.trim();
}

/** Gives what it cost, if it `counts`. */
function runRule({ rule, place, isTransition }: DueRule, validation: Validation, counts: boolean): number {
  const text = rule.rule?.trim() ?? "";
  const { field, schema } = place;
  try {
    const old = (place.old ?? null) === null || !isTransition ? undefined : toCel(place.old, schema, true);
    const variables = {
      self: toCel(place.value, schema, isTransition),
      oldSelf: old ?? null,
      optionalOldSelf: Optional.of(old),
    };
    // An optional has to be declared as one, and so needs a name of its own.
    const expression = rule.optionalOldSelf ? renamed(text, "oldSelf", "optionalOldSelf") : text;
    const tree = counts && parse(expression);
    const cost = tree ? meter(tree, variables, RULE_BUDGET) : 0;
    if (cost > RULE_BUDGET) return cost;
    const result = evaluate(expression, variables);
    if (typeof result !== "boolean") throw new Error("the result is not a boolean");
    if (!result) validation.problems.push(failure(rule, place, messageOf(rule, variables)));
    return cost;
  } catch (error) {
    const words = serverError(error);
    if (words)
      validation.problems.push(field.invalid(schema.type ?? "", `${words} evaluating rule: ${nameOf(rule)}`));
    else
      validation.unchecked.push({
        path: field.path,
        message: `${field.name || "the object"}: ${text.replace(/\s+/g, " ")}`,
      });
    return 0;
  }
}

function messageOf(
  { rule = "", message, messageExpression = "" }: CelRule,
  variables: Record<string, unknown>,
): string {
  return (
    computedMessage(() => evaluate(messageExpression, variables)) ||
    message?.trim() ||
    `failed rule: ${rule.trim()}`
  );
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

/** The estimate, with every list as long as the longest in the value, and every string likewise. */
function mostCost({ rule, place: { schema, value, old } }: DueRule): number {
  const tree = parse(rule.rule ?? "");
  const [items, characters] = [longest([value, old ?? null], false), longest([value, old ?? null], true)];
  const of = ({ type }: Schema): number => (type === "array" || type === "object" ? items : characters);
  return tree ? estimateCost(tree, schema, { of, unknown: Math.max(items, characters) }) : 0;
}

function longest(value: Json | undefined, ofTexts: boolean): number {
  if (typeof value === "string") return ofTexts ? value.length : 0;
  const children = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return children.reduce<number>(
    (most, child) => Math.max(most, longest(child, ofTexts)),
    ofTexts ? 0 : children.length,
  );
}
