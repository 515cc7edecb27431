import type { ChartObject } from "../../deployment/objects.ts";
import { lineAt } from "../../goyaml/error.ts";
import { lineOfPath } from "../../goyaml/locate.ts";
import type { SourceLocation } from "../../helm/types.ts";

/** The template line that made an object, or a field of it. */
export function placeOf(
  { document, item }: ChartObject,
  path: readonly (string | number)[] = [],
): SourceLocation {
  const within = item === undefined ? path : ["items", item, ...path];
  return document.sourceOf(
    within.length > 0 ? lineOfPath(document.text, within) : firstRealLine(document.text),
  );
}

function firstRealLine(text: string): number {
  const start = text.search(/^(?!---)[ \t]*[^\s#]/m);
  return lineAt(text, Math.max(0, start));
}
