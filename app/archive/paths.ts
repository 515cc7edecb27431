import { InputError } from "../errors/input.ts";
import type { Budget } from "./budget.ts";
import type { Files } from "./types.ts";
import type { Entry } from "./unpack.ts";

/** Links may lead through other links; a loop ends here. */
const MAX_LINK_HOPS = 8;

/** As nearly all are: it has nothing to normalise. */
const PLAIN_PATH = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;

/** A relative path with "/" and without dots, or undefined if it leaves its root. */
export function normalise(path: string, separator: RegExp | string = /[\\/]/): string | undefined {
  const parts: string[] = [];
  for (const part of path.split(separator)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function safePath(archive: string, path: string): string {
  if (PLAIN_PATH.test(path)) return path;
  const shown = JSON.stringify(path.slice(0, 200));
  if (/^(?:[\\/]|[a-z]:[\\/])/i.test(path))
    throw new InputError(`${archive} holds an absolute path: ${shown}`);
  const normal = normalise(path);
  if (!normal) throw new InputError(`${archive} holds a path that leads outside it: ${shown}`);
  return normal;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The files in a folder, by their path from there. */
export function filesUnder(folder: string, files: Files): Map<string, Uint8Array> {
  const inside = new Map<string, Uint8Array>();
  for (const [path, bytes] of files)
    if (path.startsWith(folder)) inside.set(path.slice(folder.length), bytes);
  return inside;
}

/** The files under `root` as they would be after unpacking: a link gives way to what it leads to. */
export function followLinks(root: string, entries: ReadonlyMap<string, Entry>, budget: Budget): Files {
  const files = new Map<string, Uint8Array>();
  const place = (path: string, from: string, entry: Entry, hops: number): void => {
    if (!entry.link) {
      if (hops > 0) budget.addFile(entry.bytes.length);
      files.set(path, entry.bytes);
      return;
    }
    const target = normalise((entry.link.symbolic ? folderOf(from) : "") + entry.link.target);
    if (!target || hops === MAX_LINK_HOPS) return;
    budget.addFile(0);
    const file = entries.get(target);
    if (file) return place(path, target, file, hops + 1);
    // Looking for a folder reads every path, so that many such links must use up the budget.
    budget.addFile(entries.size);
    for (const [inner, innerEntry] of entries)
      if (inner.startsWith(target) && inner[target.length] === "/")
        place(path + inner.slice(target.length), inner, innerEntry, hops + 1);
  };
  for (const [path, entry] of entries)
    if (path.startsWith(root)) place(path.slice(root.length), path, entry, 0);
  return files;
}
