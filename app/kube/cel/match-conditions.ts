import { unless } from "../../errors/unless.ts";
import type { JsonObject } from "../../json/value.ts";
import type { KubeObject } from "../types.ts";
import { evaluate } from "./environment.ts";
import { toCel } from "./values.ts";

/**
 * Whether a webhook's `matchConditions` all surely hold. One that cannot be evaluated, such as a
 * question to the authorizer, counts as not holding: a webhook is never blamed on a guess.
 */
export function conditionsHold(
  conditions: string[],
  request: JsonObject,
  object: KubeObject | undefined,
  old: KubeObject | undefined,
): boolean {
  const variables = { request: toCel(request, {}), object: toCel(object, {}), oldObject: toCel(old, {}) };
  const allHold = (): boolean => conditions.every((condition) => evaluate(condition, variables) === true);
  return unless(Error, allHold) ?? false;
}
