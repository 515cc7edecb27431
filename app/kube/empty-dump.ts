import type { TextFile } from "../text/encoding.ts";

/** A remark if one of the cluster files is empty. Even with nothing to list, kubectl prints a List. */
export function emptyDumpRemark(files: TextFile[]): string | undefined {
  const empty = files.find(({ text }) => !text.trim());
  return (
    empty && `The cluster file "${empty.name}" is empty; if kubectl was to write it, kubectl has failed.`
  );
}
