// Changes to a repository's own YAML, made in its text so that comments and layout stay.
import { groupBy } from "../../collections/group-by.ts";
import { lineStart } from "../../goyaml/error.ts";
import type { Json } from "../../json/value.ts";
import type { EditedFiles } from "../../repository/edited.ts";
import type { Place } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";
import { markedEncoding, toBytes, toText } from "../../text/encoding.ts";
import { spliceObject } from "../text/edit-object.ts";
import { type Edit, NotEditable, type Path, remove, set } from "../text/edit.ts";
import { type Entry, type Outline, childOf, documentReader } from "../text/outline.ts";
import { type Span, type Splice, applySplices, nextLine } from "../text/splice.ts";
import { entryEnd, readTemplateText } from "../text/template-text.ts";

/** `path` starts at what stands `at` that place. */
export type Change = { at: Place; path: Path } & (
  | { op: "set"; value: Json }
  /** `held` is what the list has now, for where that is not written at this path, but merged in. */
  | { op: "add"; item: Json; held: Json[] }
  | { op: "remove" }
  /** An item of a list goes in front of an earlier one. */
  | { op: "move"; before: Place }
);

/** Throws `NotEditable`. */
export function editedFiles(repository: Repository, changes: readonly Change[]): EditedFiles {
  const byFile = groupBy(changes, ({ at }) => at.file);
  return new Map([...byFile].map(([file, own]) => [file, editedFile(repository.read(file), file, own)]));
}

function editedFile(bytes: Uint8Array | undefined, file: string, changes: Change[]): Uint8Array {
  if (!bytes || markedEncoding(bytes)) throw new NotEditable();
  const text = toText(bytes);
  // Outside quotes, braces are an action in a file of any name: helmfile 0 rendered them all.
  const template = readTemplateText(text, file.endsWith(".gotmpl") || /^[^"'#\n]*\{\{/m.test(text));
  const documentAt = documentReader(template);
  const offsetOf = ({ at }: Change): number => template.lineStarts[at.line - 1] ?? 0;
  const splices = [...groupBy(changes, (change) => documentAt(offsetOf(change)))].flatMap(
    ([document, own]) => {
      const origin = (path: Path): number | undefined => {
        const change = own.find(({ at }) => path.every((step, index) => step === at.path[index]));
        return change && offsetOf(change);
      };
      const outline = { template, root: document.root(), origin };
      const byPath = groupBy(own, ({ at, path }) => JSON.stringify([...at.path, ...path]));
      const edits = [...byPath.values()].flatMap((alike) => editsOf(outline, alike));
      const moves = own.flatMap((change) =>
        change.op === "move" ? moved(outline, change.at, change.before) : [],
      );
      return [...spliceObject(outline, edits, false), ...moves];
    },
  );
  return toBytes((bytes[0] === 0xef ? "\ufeff" : "") + applySplices(text, splices));
}

function entryAt(outline: Outline, path: Path): Entry | undefined {
  return path.reduce<Entry | undefined>(
    (parent, _, depth) => parent && childOf(outline, parent, path.slice(0, depth + 1)),
    outline.root,
  );
}

/** All of them are to one path. */
function editsOf(outline: Outline, alike: Change[]): Edit[] {
  const last = alike.at(-1);
  if (!last || !entryAt(outline, last.at.path)) throw new NotEditable();
  const path = [...last.at.path, ...last.path];
  if (last.op === "move") return [];
  if (last.op === "remove") return [remove(isOnlyItem(outline, path) ? path.slice(0, -1) : path)];
  if (last.op === "set") return [set(path, last.value)];
  const added = alike.flatMap((change) => (change.op === "add" ? [change.item] : []));
  const items = [...new Map(added.map((item) => [JSON.stringify(item), item])).values()];
  const list = entryAt(outline, path);
  if (list?.shape !== "list") return [set(path, [...last.held, ...items])];
  return items.map((item, index) => set([...path, list.children().length + index], item));
}

function isOnlyItem(outline: Outline, path: Path): boolean {
  return typeof path.at(-1) === "number" && entryAt(outline, path.slice(0, -1))?.children().length === 1;
}

/** The lines of a list's item, with the comments directly above it. */
function linesOfItem(outline: Outline, { path, line }: Place): Span {
  const { template } = outline;
  const { text } = template;
  const entry = entryAt({ ...outline, origin: () => template.lineStarts[line - 1] }, path);
  if (!entry || entry.parent?.flow) throw new NotEditable();
  let start = lineStart(text, entry.start);
  while (start > 0 && /^ *#/.test(text.slice(lineStart(text, start - 1), start)))
    start = lineStart(text, start - 1);
  return { start, end: nextLine(text, entryEnd(template, entry.start)) };
}

function moved(outline: Outline, from: Place, before: Place): Splice[] {
  const [item, { start }] = [linesOfItem(outline, from), linesOfItem(outline, before)];
  const text = outline.template.text.slice(item.start, item.end).replace(/(?<!\n)$/, "\n");
  return [
    { start, end: start, text },
    { ...item, text: "" },
  ];
}
