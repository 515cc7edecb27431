import { MAX_BYTES, MAX_FILES } from "../../archive/limits.ts";
import type { Upload } from "../../archive/types.ts";
import { LimitError } from "../../errors/input.ts";
import type { HeldChart } from "../../worker/job.ts";
import { newId } from "../store/work.ts";

/** A file of a picked or dropped folder has its path there, the folder's own name first. */
export function isInFolder(file: File): boolean {
  return file.webkitRelativePath !== "";
}

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

export function holdChart(upload: Upload, pick?: string): HeldChart {
  return { id: newId(), upload, pick };
}

/** One archive, or the files of a folder. Read now, because a `File` fails once it changes on disk. */
export async function readChart(files: File[]): Promise<HeldChart> {
  const [first] = files;
  if (first && !isInFolder(first)) {
    checkSize(first.name, [first]);
    return holdChart({ kind: "archive", name: first.name, bytes: await bytesOf(first) });
  }
  const name = first?.webkitRelativePath.split("/")[0] ?? "";
  const all = files.filter((file) => !file.webkitRelativePath.includes("/.git/"));
  // Hidden files are read for the CRDs that may be among them, but what Helm never opens must not stop the check.
  const wanted = limitPassedBy(all) ? await withoutHidden(all) : all;
  checkSize(name, wanted);
  const entries = wanted.map(async (file) => [pathInFolder(file), await bytesOf(file)] as const);
  return holdChart({ kind: "folder", name, files: new Map(await Promise.all(entries)) });
}

function pathInFolder({ webkitRelativePath: path }: File): string {
  return path.slice(path.indexOf("/") + 1);
}

async function withoutHidden(files: File[]): Promise<File[]> {
  const helmignore = files.find((file) => pathInFolder(file) === ".helmignore");
  if (!helmignore) return files;
  const { readHelmignore } = await import("../../helm/chart/helmignore.ts");
  const isHidden = readHelmignore(await bytesOf(helmignore));
  return files.filter((file) => !isHidden(pathInFolder(file)));
}

function limitPassedBy(files: File[]): string | undefined {
  if (files.length > MAX_FILES) return "50,000 files";
  return files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES ? "100 MiB" : undefined;
}

export function checkSize(name: string, files: File[]): void {
  const limit = limitPassedBy(files);
  if (limit) throw new LimitError(`${name} is past the limit of ${limit}.`);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
