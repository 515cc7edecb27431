import { canonicalJson, isObject, textAt } from "../../json/value.ts";
import { dueRules } from "../cel/due.ts";
import { Field } from "../field.ts";
import { validateLabelsAndAnnotations } from "../metadata.ts";
import { keysOfItem } from "../schema.ts";
import type { FieldProblem, Validation } from "../types.ts";
import { withPatterns } from "./patterns.ts";
import { allCollections, type Place } from "./places.ts";
import { validateValue } from "./values.ts";

/** After one of these the server does not trust the value enough to run CEL rules on it. */
const BLOCKS_RULES = /^\S+: (Required value|Unsupported value|Too long|Too many)| in body must be of type /;
const NOT_CHECKED =
  "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation";

/** Checks a pruned and defaulted value against all of its schema. `earlier` holds what is wrong apart from that. */
export async function validateAgainstSchema(
  root: Place,
  minor: number,
  earlier: FieldProblem[] = [],
): Promise<Validation> {
  const places = allCollections(root);
  const hadDuplicates = (): boolean =>
    root.old !== undefined && allCollections({ ...root, value: root.old }).flatMap(checkUnique).length > 0;
  const duplicates = minor >= 18 ? places.flatMap(checkUnique) : [];
  const problems = [
    ...earlier,
    ...(await withPatterns(() => validateValue(root, minor))),
    ...places.slice(1).flatMap((place) => checkEmbedded(place, minor)),
    ...(duplicates.length > 0 && hadDuplicates() ? [] : duplicates),
  ];
  if (minor < 25) return { problems, unchecked: [] };
  if (problems.some(({ message }) => BLOCKS_RULES.test(message))) {
    const hasRules = JSON.stringify(root.schema).includes('"x-kubernetes-validations":');
    return {
      problems: hasRules ? [...problems, Field.root.invalid(null, NOT_CHECKED)] : problems,
      unchecked: [],
    };
  }
  const due = dueRules(root, minor);
  if (due.length === 0) return { problems, unchecked: [] };
  const { evaluateRules } = await import("../cel/rules.ts");
  const ruled = await withPatterns(() => evaluateRules(due));
  return { problems: [...problems, ...ruled.problems], unchecked: ruled.unchecked };
}

function checkUnique({ value, schema, field }: Place): FieldProblem[] {
  const listType = schema["x-kubernetes-list-type"];
  if (!Array.isArray(value) || (listType !== "set" && listType !== "map")) return [];
  const counts = new Map<string, number>();
  return value.flatMap((item, index) => {
    const identity = listType === "set" ? item : keysOfItem(item, schema["x-kubernetes-list-map-keys"] ?? []);
    const key = canonicalJson(identity);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 2 ? [field.next(index).duplicate(identity)] : [];
  });
}

function checkEmbedded({ value, schema, field }: Place, minor: number): FieldProblem[] {
  if (!schema["x-kubernetes-embedded-resource"] || !isObject(value)) return [];
  return [
    ...["apiVersion", "kind"].filter((key) => !textAt(value, key)).map((key) => field.next(key).required()),
    ...validateLabelsAndAnnotations(value.metadata, field.next("metadata"), minor),
  ];
}
