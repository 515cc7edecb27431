import { isMap, isNode, isScalar, isSeq, parseDocument, type Node } from "yaml";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { lineStart } from "../../goyaml/error.ts";
import type { Path } from "./edit.ts";
import { firstFrom, nextLine, shifted, type Span } from "./splice.ts";
import { actionsIn, documentSpans, entryEnd, type TemplateText } from "./template-text.ts";

/** A value in a file's text, with the key or dash that leads it. */
export interface Entry {
  /** Missing for an item of a list, and for the root. */
  key?: Span & { name: string };
  /** Where the key, the dash or else the value starts. */
  start: number;
  value: Span;
  shape: "map" | "list" | "scalar" | "empty" | "alias";
  /** Whether the value is written with brackets. */
  flow: boolean;
  parent?: Entry;
  /** For a list, once known: whether actions decide which items there are. */
  branches?: boolean;
  children(): Entry[];
}

/** One rendered object, found in the text that made it. */
export interface Outline {
  template: TemplateText;
  root: Entry;
  /** The offset of the line that made the value at a path, if that line is in this file. */
  origin(path: Path): number | undefined;
}

export interface DocumentText {
  span: Span;
  root(): Entry;
  /** The same, less a `spec` that follows `kind` and `metadata`: in a CRD that is nearly all of the text. */
  head(): Entry;
}

/** Gives the document at an offset. Each is parsed only when, and as far as, it is asked for. */
export function documentReader(template: TemplateText): (offset: number) => DocumentText {
  const documents = documentSpans(template).map((span) => ({ ...span, text: lazyDocument(template, span) }));
  return (offset) =>
    documents[firstFrom(documents, offset + 1) - 1]?.text ?? lazyDocument(template, { start: 0, end: 0 });
}

function lazyDocument(template: TemplateText, span: Span): DocumentText {
  const parsed = new Map<number, Entry>();
  const upTo = (end: number): Entry => {
    return getOrInsert(parsed, end, () =>
      entryOf(template, span.start, parse(template.masked.slice(span.start, end))),
    );
  };
  const headEnd = (): number => {
    const text = template.masked.slice(span.start, span.end);
    const spec = text.search(/^spec:/m);
    return spec < 0 || /^(apiVersion|kind|metadata):/m.test(text.slice(spec)) ? span.end : span.start + spec;
  };
  return { span, root: () => upTo(span.end), head: () => upTo(headEnd()) };
}

/** Both branches of an `if` are in the text, so a key may come twice. */
function parse(text: string): Node | undefined {
  return parseDocument(text, { uniqueKeys: false, strict: false, schema: "failsafe" }).contents ?? undefined;
}

function spanOf(node: unknown, base: number): Span | undefined {
  return isNode(node) && node.range ? shifted({ start: node.range[0], end: node.range[1] }, base) : undefined;
}

function entryOf(
  template: TemplateText,
  base: number,
  node: unknown,
  parent?: Entry,
  key?: Entry["key"],
): Entry {
  const value = spanOf(node, base) ?? { start: key?.end ?? base, end: key?.end ?? base };
  const dash =
    !key && parent && !parent.flow ? template.masked.lastIndexOf("-", value.start - 1) : value.start;
  let children: Entry[] | undefined;
  const entry: Entry = {
    key,
    start: key?.start ?? dash,
    value,
    shape: shapeOf(node, value),
    flow: (isMap(node) || isSeq(node)) && node.flow === true,
    parent,
    children: () => (children ??= childrenOf(template, base, node, entry)),
  };
  return entry;
}

function shapeOf(node: unknown, { start, end }: Span): Entry["shape"] {
  if (isMap(node)) return "map";
  if (isSeq(node)) return "list";
  if (start === end) return "empty";
  return isScalar(node) ? "scalar" : "alias";
}

function childrenOf(template: TemplateText, base: number, node: unknown, parent: Entry): Entry[] {
  if (isSeq(node)) return node.items.map((item) => entryOf(template, base, item, parent));
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    const span = spanOf(key, base);
    if (!span || !isScalar(key)) return [];
    return [entryOf(template, base, value, parent, { ...span, name: String(key.value) })];
  });
}

/** The child for a path's last step. Where branches leave a choice, it is the one whose line was rendered. */
export function childOf({ template, origin }: Outline, parent: Entry, path: Path): Entry | undefined {
  const step = path.at(-1);
  const listed = typeof step === "number";
  const candidates = parent.children().filter((child) => child.key?.name === (listed ? undefined : step));
  const ambiguous = listed ? !parent.flow && hasBranches(template, parent) : candidates.length > 1;
  const line = ambiguous ? origin(path) : undefined;
  if (line !== undefined)
    return candidates.findLast((child) => lineStart(template.text, child.start) <= line);
  return listed ? candidates[step] : candidates.at(-1);
}

function hasBranches(template: TemplateText, list: Entry): boolean {
  const { start } = list;
  list.branches ??= actionsIn(template, { start, end: entryEnd(template, start) }).some(
    ({ role }) => role !== "inline",
  );
  return list.branches;
}

/** The object whose `kind` is on a line: the document itself, or an item of a List. */
export function objectAt(
  template: TemplateText,
  root: Entry,
  line: number,
  item?: number,
): Entry | undefined {
  const named = (entry: Entry, name: string): Entry[] =>
    entry.children().filter((child) => child.key?.name === name);
  const items =
    root.shape === "list" ? root.children() : named(root, "items").flatMap((list) => list.children());
  const end = nextLine(template.text, line);
  const onLine = (entry: Entry): boolean =>
    named(entry, "kind").some(({ start }) => start >= line && start < end);
  if (item === undefined || items.length === 0) return onLine(root) ? root : undefined;
  const atIndex = items[item];
  return atIndex && onLine(atIndex) ? atIndex : items.find(onLine);
}
