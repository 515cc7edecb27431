// A packed subchart that no edit has touched goes back to disk byte for byte, so that its digest still holds.
import type { Files } from "./types.ts";

/** By the identity of the subchart's Chart.yaml. */
const originals = new WeakMap<Uint8Array, { files: Files; archive: Uint8Array }>();

export function rememberPacked(files: Files, archive: Uint8Array): void {
  const chartYaml = files.get("Chart.yaml");
  if (chartYaml) originals.set(chartYaml, { files, archive });
}

export function archiveIfUnchanged(files: Files): Uint8Array | undefined {
  const chartYaml = files.get("Chart.yaml");
  const original = chartYaml && originals.get(chartYaml);
  if (original?.files.size !== files.size) return undefined;
  return [...files].every(([path, bytes]) => original.files.get(path) === bytes)
    ? original.archive
    : undefined;
}
