import { savedText, toBytes } from "../text/encoding.ts";
import { digestOfFiles } from "./digest.ts";
import type { ChartSource } from "./types.ts";

/** A chart folder, from the text of each file by its path. */
export function chartFromFiles(name: string, files: Record<string, string>): ChartSource {
  const bytes = new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)]));
  return withDigest({ name, form: "folder", files: bytes, packingFaults: [] });
}

/** A copy in which each edited path has new content, or is gone for null. It is packed anew, so without faults. */
export function withEdits(source: ChartSource, edits: ReadonlyMap<string, Uint8Array | null>): ChartSource {
  const files = new Map(source.files);
  for (const [path, bytes] of edits) {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
  const { name, form, folders, unbuilt } = source;
  return withDigest({ name, form, files, packingFaults: [], folders, unbuilt });
}

/** The digest is worked out on first use: most edited charts are only planned, and never named in a report. */
function withDigest(source: Omit<ChartSource, "sha256">): ChartSource {
  let digest: string | undefined;
  return {
    ...source,
    get sha256(): string {
      return (digest ??= digestOfFiles(source.files));
    },
  };
}

/** "" where the chart has no such file. */
export function fileText({ files }: ChartSource, path: string): string {
  return savedText(files.get(path) ?? new Uint8Array());
}

/** Helm would get such a file inside an archive, where the chart's .helmignore does not reach. */
export function isInDependency({ folders }: ChartSource, file: string): boolean {
  return [...(folders?.keys() ?? [])].some(
    (prefix) => prefix && !prefix.includes(".tgz/") && file.startsWith(prefix),
  );
}

export function sameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a === b || (a.length === b?.length && a.every((byte, index) => byte === b[index]));
}
