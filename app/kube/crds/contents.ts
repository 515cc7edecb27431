import { checkBudget } from "../cel/budget.ts";
import { compileRules } from "../cel/compile.ts";
import { Field } from "../field.ts";
import { prune } from "../resources/coerce.ts";
import { withPatterns } from "../resources/patterns.ts";
import { validateValue } from "../resources/values.ts";
import type { FieldProblem, KubeObject } from "../types.ts";
import { type SchemaNode, surveySchema } from "./schema-survey.ts";
import { schemasOf } from "./versions.ts";

/** Checks the defaults and CEL rules of a CRD that is otherwise valid. */
export async function validateContents(crd: KubeObject, minor: number): Promise<FieldProblem[]> {
  const surveys = schemasOf(crd).map(({ schema, field }) => ({
    ...surveySchema(schema, field, minor),
    field,
  }));
  const defaults = surveys.flatMap((survey) => survey.defaults);
  const problems = await withPatterns(() => defaults.flatMap((node) => validateDefault(node, minor)));
  if (problems.length > 0 || minor < 25) return problems;
  return surveys.flatMap(({ ruled, field }) => [
    ...ruled.flatMap(compileRules),
    ...checkBudget(ruled, field, minor),
  ]);
}

function validateDefault({ schema, field }: SchemaNode, minor: number): FieldProblem[] {
  const value = schema.default ?? null;
  const place = field.next("default");
  const dropped: Field[] = [];
  prune(value, schema, place, { dropped });
  const isMetadata = field.path.includes("metadata");
  const unknown =
    dropped.length > 0 && !isMetadata ? [place.invalid(value, "must not have unknown fields")] : [];
  // The server validates the default as a document of its own, and then puts the CRD's path in front.
  const invalid = validateValue({ value, schema, field: Field.root }, minor).map(({ path, message }) => ({
    path: [...place.path, ...path],
    message: message.startsWith("<nil>")
      ? message.replace("<nil>", () => place.name)
      : `${place.name}.${message}`,
  }));
  return [...unknown, ...invalid];
}
