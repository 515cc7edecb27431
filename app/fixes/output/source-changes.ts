// An edit of a chart, as changes to the files that its author keeps: a `file://` dependency is changed at its source.
import { diskFiles } from "../../archive/pack.ts";
import { filesUnder } from "../../archive/paths.ts";
import type { ChartSource, Files } from "../../archive/types.ts";
import { inFolder, parentOf } from "../../repository/repository.ts";
import { type FileChange, changesBetween } from "./diff.ts";

/** Paths begin at the folder `start`, by default the nearest that holds the chart and all that changed. */
export async function sourceChanges(
  before: ChartSource,
  after: ChartSource,
  givenStart?: string,
): Promise<{ start: string; changes: FileChange[] }> {
  const folders = before.folders ?? new Map([["", ""]]);
  const keptIn = (prefix: string, source: ChartSource): Promise<Files> => {
    const inner = [...folders.keys()].filter((other) => other !== prefix && other.startsWith(prefix));
    const own = [...source.files].filter(([file]) => !inner.some((other) => file.startsWith(other)));
    return diskFiles({ ...before, files: filesUnder(prefix, new Map(own)) });
  };
  const changed = new Map<string, FileChange[]>();
  for (const [prefix, folder] of folders) {
    const changes = changesBetween(await keptIn(prefix, before), await keptIn(prefix, after));
    if (changes.length > 0) changed.set(folder, changes);
  }
  let start = givenStart ?? folders.get("") ?? "";
  while ([...changed.keys()].some((folder) => !`${folder}/`.startsWith(inFolder(start, ""))))
    start = parentOf(start);
  const changes = [...changed].flatMap(([folder, own]) => {
    const moved = (file: FileChange["from"]): FileChange["from"] =>
      file && { ...file, path: inFolder(folder, file.path).slice(inFolder(start, "").length) };
    return own.map(({ from, to }) => ({ from: moved(from), to: moved(to) }));
  });
  return { start, changes };
}
