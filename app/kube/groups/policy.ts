import { pathSegment } from "../names.ts";
import type { Group } from "./group.ts";
import { validateSelector } from "./labels.ts";
import { validateCountOrPercent } from "./numbers.ts";
import type { Part } from "./part.ts";

function validate(budget: Part): void {
  const spec = budget.get("spec").asDeclared();
  const amounts = ["minAvailable", "maxUnavailable"].flatMap((key) => spec.find(key) ?? []);
  if (amounts.length > 1) spec.invalid("minAvailable and maxUnavailable cannot be both set");
  for (const amount of amounts) validateCountOrPercent(amount);
  validateSelector(spec.find("selector"));
}

export const policy: Group = { kinds: { PodDisruptionBudget: { nameRule: () => pathSegment, validate } } };
