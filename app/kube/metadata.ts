import { textAt, type Json } from "../input/json.ts";
import { fitsInBytes } from "../input/text.ts";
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
  const texts: string[] = [];
  for (const [key, value] of Object.entries(objectAt(metadata, "annotations"))) {
    for (const words of qualifiedName(key.toLowerCase()))
      problems.push(inEntry(annotations, key).invalid(key, words));
    texts.push(key, textAt(value));
  }
  if (!fitsInBytes(texts, ANNOTATION_BYTES)) problems.push(annotations.tooLong(ANNOTATION_BYTES, minor));
  return problems;
}

function validateLabels(labels: KubeObject, field: Field): FieldProblem[] {
  const problems: FieldProblem[] = [];
  for (const key of Object.keys(labels)) {
    const value = textAt(labels[key]);
    for (const words of qualifiedName(key)) problems.push(inEntry(field, key).invalid(key, words));
    for (const words of labelValue(value)) problems.push(inEntry(field, key).invalid(value, words));
  }
  return problems;
}

/** The server names the map, and not the entry. */
function inEntry(map: Field, key: string): Field {
  return map.key(key).renamed(map.name);
}
