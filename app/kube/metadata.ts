import { textAt, type Json } from "../input/json.ts";
import { toBytes } from "../input/text.ts";
import { objectAt } from "./edit.ts";
import { Field } from "./field.ts";
import { labelValue, type NameRule, qualifiedName } from "./names.ts";
import type { FieldProblem, KubeObject } from "./types.ts";

const ANNOTATION_BYTES = 256 * 1024;

/** Checks the name, labels and annotations of a decoded object. */
export function validateMetadata(object: KubeObject, nameRule: NameRule, minor: number): FieldProblem[] {
  const field = Field.at("metadata");
  return [
    ...validateName(object.metadata, nameRule),
    ...validateLabelsAndAnnotations(object.metadata, field, minor),
  ];
}

function validateName(metadata: Json | undefined, nameRule: NameRule): FieldProblem[] {
  const field = Field.at("metadata", "name");
  const name = textAt(metadata, "name");
  if (name) return nameRule(name).map((words) => field.invalid(name, words));
  return textAt(metadata, "generateName") ? [] : [field.required("name or generateName is required")];
}

export function validateLabelsAndAnnotations(
  metadata: Json | undefined,
  field: Field,
  minor: number,
): FieldProblem[] {
  const problems = validateLabels(objectAt(metadata, "labels"), field.child("labels"));
  const annotations = field.child("annotations");
  let bytes = 0;
  for (const [key, value] of Object.entries(objectAt(metadata, "annotations"))) {
    for (const words of qualifiedName(key.toLowerCase()))
      problems.push(annotations.key(key).renamed(annotations.name).invalid(key, words));
    bytes += key.length + toBytes(textAt(value)).length;
  }
  if (bytes > ANNOTATION_BYTES) problems.push(annotations.tooLong(ANNOTATION_BYTES, minor));
  return problems;
}

function validateLabels(labels: KubeObject, field: Field): FieldProblem[] {
  return Object.entries(labels).flatMap(([key, value]) => {
    const invalid = (text: string) => (words: string) =>
      field.key(key).renamed(field.name).invalid(text, words);
    return [
      ...qualifiedName(key).map(invalid(key)),
      ...labelValue(textAt(value)).map(invalid(textAt(value))),
    ];
  });
}
