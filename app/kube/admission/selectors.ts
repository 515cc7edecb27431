import { field, listAt, textAt, textsAt, type Json } from "../../json/value.ts";
import { objectAt } from "../edit.ts";

/** Whether a label selector takes these labels. A missing or empty one takes all. */
export function selects(selector: Json | undefined, labels: Json | undefined): boolean {
  return (
    Object.entries(objectAt(selector, "matchLabels")).every(([key, value]) => field(labels, key) === value) &&
    listAt(selector, "matchExpressions").every((expression) => holds(expression, labels))
  );
}

function holds(expression: Json, labels: Json | undefined): boolean {
  const value = field(labels, textAt(expression, "key"));
  const isListed = typeof value === "string" && textsAt(expression, "values").includes(value);
  switch (textAt(expression, "operator")) {
    case "In":
      return isListed;
    case "NotIn":
      return !isListed;
    case "Exists":
      return value !== undefined;
    default:
      return value === undefined;
  }
}
