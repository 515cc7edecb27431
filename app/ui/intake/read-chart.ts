import { MAX_BYTES, MAX_FILES } from "../../archive/limits.ts";
import type { Upload } from "../../archive/types.ts";
import { LimitError } from "../../input/errors.ts";
import type { HeldChart } from "../../worker/job.ts";

/** A file of a picked or dropped folder has its path there, the folder's own name first. */
export function isInFolder(file: File): boolean {
  return file.webkitRelativePath !== "";
}

export function holdChart(upload: Upload, pick?: string): HeldChart {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), upload, pick };
}

/** One archive, or the files of a folder. Read now, because a `File` fails once it changes on disk. */
export async function readChart(files: File[]): Promise<HeldChart> {
  const [first] = files;
  if (first && !isInFolder(first)) {
    checkSize(first.name, [first]);
    return holdChart({ kind: "archive", name: first.name, bytes: await bytesOf(first) });
  }
  const name = first?.webkitRelativePath.split("/")[0] ?? "";
  const wanted = files.filter((file) => !file.webkitRelativePath.includes("/.git/"));
  checkSize(name, wanted);
  const entries = wanted.map(
    async (file) => [file.webkitRelativePath.slice(name.length + 1), await bytesOf(file)] as const,
  );
  return holdChart({ kind: "folder", name, files: new Map(await Promise.all(entries)) });
}

export function checkSize(name: string, files: File[]): void {
  if (files.length > MAX_FILES) throw new LimitError(`${name} is past the limit of 50,000 files.`);
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES)
    throw new LimitError(`${name} is past the limit of 100 MiB.`);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
