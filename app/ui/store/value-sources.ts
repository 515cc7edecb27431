import type { HelmLine } from "../../flags/pasted-line.ts";
import type { ValueSource } from "../../helm/types.ts";
import type { TextFile } from "../../text/encoding.ts";
import { withSets, type Work } from "./work.ts";

export interface ValueEntry {
  /** Its name in `Work.valuesOrder`. */
  key: string;
  from: "drop" | "flags" | "editor" | "click";
  source: ValueSource;
  /** The dropped file behind it, which the flags may know by a longer path. */
  file?: TextFile;
}

const EDITOR = "editor";

/** Dropped files, the flags, the editor, then clicks; but first those that the user has put in order. */
export function valueEntries(work: Work, { settings, named }: HelmLine): ValueEntry[] {
  const taken = new Set(named.values());
  const droppedFor = (source: ValueSource): TextFile | undefined =>
    work.valuesFiles.find((file) => source.kind === "file" && file === named.get(source.name));
  const entry = (from: ValueEntry["from"], source: ValueSource, file?: TextFile): ValueEntry => ({
    key: from === "editor" ? EDITOR : `${source.kind} ${file?.name ?? source.text}`,
    from,
    source,
    file,
  });
  const entries = [
    ...work.valuesFiles
      .filter((file) => !taken.has(file))
      .map((file) => entry("drop", { kind: "file", ...file }, file)),
    ...settings.values.map((source) => entry("flags", source, droppedFor(source))),
    entry("editor", { kind: "file", name: "edited-values.yaml", text: work.editedValues }),
    ...withSets(work.sets, work.trial).map((text) => entry("click", { kind: "set", text })),
  ];
  const order = work.valuesOrder ?? [];
  const place = ({ key }: ValueEntry): number => (order.includes(key) ? order.indexOf(key) : order.length);
  return withOwnKeys(entries).toSorted((a, b) => place(a) - place(b));
}

/** A line may give one file or value twice. */
function withOwnKeys(entries: ValueEntry[]): ValueEntry[] {
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const earlier = counts.get(entry.key) ?? 0;
    counts.set(entry.key, earlier + 1);
    return earlier ? { ...entry, key: `${earlier} ${entry.key}` } : entry;
  });
}

/** `Work.valuesOrder`, once the entries of one kind are in this order. */
export function orderWith({ valuesOrder = [] }: Work, entries: ValueEntry[]): string[] {
  const keys = entries.map(({ key }) => key);
  // An editor that comes last stays so when a file is added.
  return [
    ...valuesOrder.filter((key) => !keys.includes(key)),
    ...(keys.at(-1) === EDITOR ? keys.slice(0, -1) : keys),
  ];
}
