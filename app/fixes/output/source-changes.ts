// An edit of a chart, as changes to the files that its author keeps: a `file://` dependency is changed at its source.
import type { ChartSource } from "../../archive/types.ts";
import { keptFiles } from "../../repository/kept-files.ts";
import { inFolder, parentOf } from "../../repository/repository.ts";
import { type FileChange, changesBetween } from "./diff.ts";

/** Paths begin at the folder `start`, by default the nearest that holds the chart and all that changed. */
export async function sourceChanges(
  before: ChartSource,
  after: ChartSource,
  givenStart?: string,
): Promise<{ start: string; changes: FileChange[] }> {
  const folders = before.folders ?? new Map([["", ""]]);
  const changed = new Map<string, FileChange[]>();
  for (const [prefix, folder] of folders) {
    const changes = changesBetween(await keptFiles(before, prefix), await keptFiles(after, prefix));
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
