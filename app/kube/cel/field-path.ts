import type { Field } from "../field.ts";
import { propertyOf, type Schema, valuesOf } from "../schema.ts";

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/gy;

/** The place that a rule's `fieldPath` names, such as `.limits['a.b']`, if the schema has it. It cannot enter a list. */
export function followFieldPath(path: string, schema: Schema, field: Field): Field | undefined {
  let [inner, place, read] = [schema, field, 0];
  for (const [step, plain, quoted = ""] of path.matchAll(STEP)) {
    const key = plain ?? quoted.replace(/\\(.)/g, "$1");
    const next = inner.properties ? propertyOf(inner, key) : valuesOf(inner);
    if (!next) return undefined;
    [inner, place, read] = [next, inner.properties ? place.next(key) : place.key(key), read + step.length];
  }
  return read === path.length ? place : undefined;
}
