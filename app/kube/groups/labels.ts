import { selects } from "../admission/selectors.ts";
import { validateLabelsAndAnnotations } from "../metadata.ts";
import { labelValue, qualifiedName } from "../names.ts";
import type { Part } from "./part.ts";

export function validateLabels(labels: Part | undefined): void {
  for (const key of Object.keys(labels?.object ?? {})) {
    const entry = labels?.entry(key).namedAs(labels);
    entry?.follows(qualifiedName, key);
    entry?.follows(labelValue);
  }
}

/** The metadata of a template, which messages name without the word `metadata` unless `home` has it. */
export function validateTemplateMetadata(template: Part, home = template): void {
  const { value, field, minor } = template.get("metadata").namedAs(home);
  template.report(...validateLabelsAndAnnotations(value, field, minor));
}

export function validateSelector(selector: Part | undefined): void {
  validateLabels(selector?.find("matchLabels"));
  for (const expression of selector?.items("matchExpressions") ?? []) {
    validateOperands(expression);
    expression.get("key").follows(qualifiedName);
    if (expression.minor >= 27) for (const value of expression.items("values")) value.follows(labelValue);
  }
}

export function validateOperands(expression: Part): void {
  const operator = expression.get("operator");
  if (["In", "NotIn"].includes(operator.text))
    expression.need("values", "must be specified when `operator` is 'In' or 'NotIn'");
  else if (["Exists", "DoesNotExist"].includes(operator.text))
    expression
      .find("values")
      ?.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  else operator.invalid("not a valid selector operator");
}

export function validateSelectsTemplate(spec: Part): void {
  const labels = spec.get("template", "metadata", "labels");
  if (!selects(spec.get("selector").value, labels.value))
    labels.invalid("`selector` does not match template `labels`");
}
