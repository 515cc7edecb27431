import type { ChartSource } from "../archive/types.ts";
import { yamlFile } from "../goyaml/file.ts";
import type { ValueSource } from "../helm/types.ts";
import { RepositoryError } from "../repository/place.ts";
import type { ChartRelease } from "./types.ts";

/** A release's values, with the files that it names inside its chart. */
export function valuesOf({ values }: ChartRelease, source: ChartSource): ValueSource[] {
  return values.flatMap((each): ValueSource[] => {
    if ("source" in each) return [each.source];
    const bytes = source.files.get(each.chartFile.replace(/^\.\//, ""));
    if (!bytes && !each.optional)
      throw new RepositoryError(each.at, `the chart has no file ${each.chartFile}`);
    return bytes ? [{ kind: "file", ...yamlFile(each.chartFile, bytes) }] : [];
  });
}
