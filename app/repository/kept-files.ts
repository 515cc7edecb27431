import { diskFiles } from "../archive/pack.ts";
import { filesUnder } from "../archive/paths.ts";
import type { ChartSource, Files } from "../archive/types.ts";

/** The files of one of `source.folders`, as they lie in that folder. */
export function keptFiles(source: ChartSource, prefix: string): Promise<Files> {
  const inner = [...(source.folders?.keys() ?? [])].filter(
    (other) => other !== prefix && other.startsWith(prefix),
  );
  const own = [...source.files].filter(([file]) => !inner.some((other) => file.startsWith(other)));
  return diskFiles({ files: filesUnder(prefix, new Map(own)) });
}
