// The parts of a version that point into its resources: the scale subresource and the printer columns.
import { at, type Json, textAt } from "../../json/value.ts";
import type { Field } from "../field.ts";
import type { FieldProblem } from "../types.ts";

const SCALE_PATHS: [key: string, roots: string[], words: string][] = [
  ["specReplicasPath", [".spec."], ".spec"],
  ["statusReplicasPath", [".status."], ".status"],
  ["labelSelectorPath", [".spec.", ".status."], "either .spec or .status"],
];
const NO_LEADING_DOT = "must be a simple json path starting with .";

export function validateScale(scale: Json | undefined, field: Field): FieldProblem[] {
  if (!scale) return [];
  return SCALE_PATHS.flatMap(([key, roots, words]) => {
    const [path, place] = [textAt(scale, key), field.child(key)];
    if (!path) return key === "labelSelectorPath" ? [] : [place.required()];
    if (!path.startsWith(".")) return [place.invalid(path, NO_LEADING_DOT)];
    return roots.some((root) => path.startsWith(root))
      ? []
      : [place.invalid(path, `should be a json path under ${words}`)];
  });
}

const COLUMN_TYPES = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];

export function validateColumn(column: Json, field: Field): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const [type, format] = [textAt(column, "type"), textAt(column, "format")];
  const types = `must be one of ${COLUMN_TYPES.join(",")}`;
  if (!textAt(column, "name")) problems.push(field.child("name").required());
  if (!type) problems.push(field.child("type").required(types));
  else if (!COLUMN_TYPES.includes(type)) problems.push(field.child("type").invalid(type, types));
  if (format && !COLUMN_FORMATS.includes(format))
    problems.push(field.child("format").invalid(format, `must be one of ${COLUMN_FORMATS.join(",")}`));
  const key = at(column, "jsonPath") ? "jsonPath" : "JSONPath";
  const [path, place] = [textAt(column, key), field.child(key).renamed(`${field.name}.JSONPath`)];
  if (!path) problems.push(place.required());
  else if (!path.startsWith(".")) problems.push(place.invalid(path, NO_LEADING_DOT));
  return problems;
}
