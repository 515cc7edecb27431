// A browser knows little of a dropped file's path, so the paths in a command are matched as far as they go.
import type { TextFile } from "../text/encoding.ts";

/** `name`, or `name (2)` and so on where it is taken. */
export function freeName(name: string, taken: readonly TextFile[]): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name} (${count})`;
    if (!taken.some((file) => file.name === candidate)) return candidate;
  }
}

/** The name that a file had before `freeName`. */
export function droppedName(name: string): string {
  return name.replace(/ \(\d+\)$/, "");
}

function segments(path: string): string[] {
  return path.split(/[\\/]/).filter((segment) => segment !== "." && segment !== "");
}

/** How many segments two paths share at their ends; none unless one path ends in the whole of the other. */
function overlap(path: string, { name }: TextFile): number {
  const [a, b] = [segments(path), segments(droppedName(name))];
  const length = Math.min(a.length, b.length);
  return a.slice(-length).join("/") === b.slice(-length).join("/") ? length : 0;
}

/** The dropped file for each path. No file stands for two; among equals, the first dropped goes to the first named. */
export function matchFiles(paths: readonly string[], files: readonly TextFile[]): Map<string, TextFile> {
  const pairs = paths
    .flatMap((path) => files.map((file) => ({ path, file, shared: overlap(path, file) })))
    .filter(({ shared }) => shared > 0)
    .toSorted((a, b) => b.shared - a.shared);
  const matched = new Map<string, TextFile>();
  const pathOf = new Map<TextFile, string>();
  for (const { path, file } of pairs) {
    const normal = segments(path).join("/");
    if (matched.has(path) || (pathOf.get(file) ?? normal) !== normal) continue;
    matched.set(path, file);
    pathOf.set(file, normal);
  }
  return matched;
}
