import type { ChartObject } from "../../deployment/objects.ts";
import { lineAt } from "../../goyaml/error.ts";
import { lineOfPath, firstContent } from "../../goyaml/locate.ts";
import type { SourceLocation } from "../../helm/types.ts";

/** The template line that made an object, or a field of it. */
export function placeOf(
  { document, item }: ChartObject,
  path: readonly (string | number)[] = [],
): SourceLocation {
  const within = item === undefined ? path : ["items", item, ...path];
  return document.sourceOf(
    within.length > 0
      ? lineOfPath(document.text, within)
      : lineAt(document.text, firstContent(document.text)),
  );
}
