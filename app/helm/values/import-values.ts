import { formatValue } from "../../gotemplate/fmt.ts";
import { fromJson, isMap, valueAt, type GoMap } from "../../gotemplate/value.ts";
import { isObject, type Json } from "../../json/value.ts";
import type { Dependency } from "../chart/types.ts";
import { coalesce, copyMap, fillGaps, type OnMismatch, type ValuesTree } from "./coalesce.ts";

/** A dependency's `import-values`, each in its long form. */
export function importsOf({ importValues = [] }: Dependency): { child: string; parent: string }[] {
  const text = (json: Json | undefined): string => formatValue(fromJson(json));
  return importValues.flatMap((entry) => {
    if (typeof entry === "string") return { child: `exports.${entry}`, parent: "." };
    return isObject(entry) ? { child: text(entry.child), parent: text(entry.parent) } : [];
  });
}

function nestedUnder(path: string, table: GoMap): GoMap {
  return path === "." ? table : path.split(".").reduceRight((inner, key) => new Map([[key, inner]]), table);
}

/**
 * The defaults of a chart that declares dependencies: its own, its subcharts', and last what it imports.
 * Given values play no part, so `--set` on a subchart's value does not change what is imported.
 */
export function defaultsWithImports(
  tree: ValuesTree,
  dependencies: Dependency[],
  onMismatch: OnMismatch,
): GoMap {
  const defaults = coalesce(tree, new Map(), "keep", onMismatch);
  const imported: GoMap = new Map();
  for (const dependency of dependencies) {
    for (const { child, parent } of importsOf(dependency)) {
      const table = valueAt(defaults, `${dependency.name}.${child}`.split("."));
      if (isMap(table)) fillGaps(imported, nestedUnder(parent, table), "keep");
    }
  }
  return imported.size === 0 ? defaults : fillGaps(copyMap(defaults), imported, "keep");
}
