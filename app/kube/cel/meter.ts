// What a rule costs as it runs. The CEL library does not count, so the parts of the rule are evaluated one by one.
import { evaluate } from "./environment.ts";
import { LIST_COST, LOOP_COSTS, MAP_COST, type Operand, priceOf } from "./prices.ts";
import type { Expression } from "./syntax.ts";

type Scope = Record<string, unknown>;

/** Stops counting soon after `limit`. Throws as `evaluate` does. */
export function meter(tree: Expression, scope: Scope, limit: number): number {
  const { form, word, parts } = tree;
  const cost = (part: Expression | undefined): number => (part ? meter(part, scope, limit) : 0);
  const value = (part: Expression | undefined): unknown =>
    part && (part.form === "name" && part.word in scope ? scope[part.word] : evaluate(part.source, scope));
  const all = (): number => parts.reduce((sum, part) => sum + cost(part), 0);
  const [first, second, third] = parts;
  if (form === "literal") return 0;
  if (form === "name" || form === "field") return all() + 1;
  // A list or map of constants is made beforehand.
  if (form === "list" || form === "map") return all() && all() + (form === "list" ? LIST_COST : MAP_COST);
  if (form === "method" && LOOP_COSTS.has(word))
    return cost(first) + meterLoop(tree, value(first), scope, limit);
  if (word === "has") return cost(first?.parts[0]);
  if (word === "?:") return cost(first) + cost(value(first) ? second : third);
  const spent = cost(first);
  if (spent > limit) return spent;
  if (word === "&&" || word === "||") return spent + (value(first) === (word === "&&") ? cost(second) : 0);
  const rest = parts.slice(1).reduce((sum, part) => sum + cost(part), 0);
  return (
    spent +
    rest +
    (rest > limit
      ? 0
      : priceOf(
          word,
          parts.map((part) => operand(value(part))),
        ))
  );
}

function meterLoop(
  { word, parts: [, variable, ...steps] }: Expression,
  range: unknown,
  scope: Scope,
  limit: number,
): number {
  const [test] = steps;
  // With two variables, the count is left at its least.
  if (word !== "map" && steps.length > 1) return 1;
  let spent = 1;
  for (const item of range instanceof Map ? range.keys() : (range as unknown[])) {
    const inner = { ...scope, [variable?.word ?? ""]: item };
    spent += steps.reduce((sum, step) => sum + meter(step, inner, limit - spent), 0);
    if (spent > limit) break;
    const result = test && evaluate(test.source, inner);
    // An item that is not counted or kept costs nothing more.
    const isPassedOver = result === false && /^(filter|exists_one|existsOne)$/.test(word);
    spent += isPassedOver ? 0 : (LOOP_COSTS.get(word) ?? 0);
    if (result === (word === "exists") && /^(all|exists)$/.test(word)) break;
  }
  return spent;
}

function operand(value: unknown): Operand {
  if (typeof value === "string") return { size: value.length, type: "string" };
  if (Array.isArray(value)) return { size: value.length, type: "array" };
  return { size: value instanceof Map ? value.size : 1 };
}
