import { droppedName, freeName } from "../../flags/named-files.ts";
import type { TextFile } from "../../text/encoding.ts";

export interface Added {
  /** All of them: one whose name is taken gets a number. */
  both: TextFile[];
  /** The new ones in place of earlier ones of their names. */
  replaced: TextFile[];
  /** The names that an earlier file has too. */
  clashes: string[];
}

/** A browser gives no path, so a name that comes twice may be a new version of a file, or another folder's. */
export function addFiles(held: TextFile[], dropped: TextFile[]): Added {
  const both = [...held];
  const replaced = [...held];
  const clashes = new Set<string>();
  for (const file of dropped) {
    const namesakes = held.filter(({ name }) => droppedName(name) === droppedName(file.name));
    if (namesakes.some(({ text }) => text === file.text)) continue;
    both.push({ ...file, name: freeName(file.name, both) });
    const earlier = namesakes.findLast((other) => replaced.includes(other));
    if (earlier) {
      clashes.add(earlier.name);
      replaced[replaced.indexOf(earlier)] = { ...file, name: earlier.name };
    } else replaced.push({ ...file, name: freeName(file.name, replaced) });
  }
  return { both, replaced, clashes: [...clashes] };
}

const GENERAL = /(?:^|[/._-])(?:base|common|defaults?|global|shared)(?:[/._-]|$)/i;

/** A drop has no order of its own, so files named like a base go under the others. */
export function generalFirst(files: TextFile[]): TextFile[] {
  const rank = ({ name }: TextFile): number =>
    GENERAL.test(name) ? 0 : /(?:^|\/)values\.\w+$/.test(name) ? name.split("/").length : 99;
  return files.toSorted((a, b) => rank(a) - rank(b));
}
