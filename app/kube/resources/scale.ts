import { at, type Json, textAt } from "../../json/value.ts";
import { Field } from "../field.ts";
import type { FieldProblem, KubeObject } from "../types.ts";

const MOST_REPLICAS = 2 ** 31 - 1;
const GO_TYPES: Record<string, string> = { string: "string", number: "float64", boolean: "bool" };

/** The counts that a scale subresource points at must be usable as replicas, whatever their schema allows. */
export function validateReplicas(object: KubeObject, scale: Json | undefined): FieldProblem[] {
  return ["specReplicasPath", "statusReplicasPath"].flatMap((key) => {
    const path = textAt(scale, key);
    const steps = path.split(".").slice(1);
    const value = path ? at(object, ...steps) : undefined;
    if (value === undefined) return [];
    const field = Field.at(...steps).renamed(path);
    if (typeof value !== "number" || !Number.isInteger(value)) {
      const collection = Array.isArray(value) ? "[]interface {}" : "map[string]interface {}";
      const type = value === null ? "<nil>" : (GO_TYPES[typeof value] ?? collection);
      const shown = typeof value === "string" ? value : value === null ? "<nil>" : JSON.stringify(value);
      return [field.invalid(0, `${path} accessor error: ${shown} is of the type ${type}, expected int64`)];
    }
    if (value < 0) return [field.invalid(value, "should be a non-negative integer")];
    return value > MOST_REPLICAS
      ? [field.invalid(value, `should be less than or equal to ${MOST_REPLICAS}`)]
      : [];
  });
}
