import { lineStart } from "../../goyaml/error.ts";
import { readYaml } from "../../goyaml/read.ts";
import { addEntries, type Addition } from "./add-entries.ts";
import { NotEditable, type Edit, type NewValue, type Path, type SourceText } from "./edit.ts";
import { childOf, type Entry, type Outline } from "./outline.ts";
import { blockValue, flowEntry, type Speller } from "./spell.ts";
import { applySplices, columnOf, lineEnd, nextLine, shifted, type Span, type Splice } from "./splice.ts";
import { entryEnd, type TemplateText } from "./template-text.ts";

/** An edit, with the entry at its path, or the nearest one above and the steps that are missing below that. */
interface Placed {
  edit: Edit;
  entry: Entry;
  missing: Path;
}

/** The smallest changes to the text that make the edits to the object. Throws `NotEditable`. */
export function spliceObject(outline: Outline, edits: Edit[], rendered: boolean): Splice[] {
  // What is beneath an alias is mended at its anchor, which gets the same edit.
  const placed = edits
    .map((edit) => ({ edit, ...follow(outline, edit.path) }))
    .filter(({ entry, missing }) => entry.shape !== "alias" || missing.length === 0);
  const speller: Speller = {
    rendered,
    sourceText: (value, column) => sourceText(outline, placed, value, column, speller),
  };
  return splicesOf(outline, placed, speller);
}

function follow(outline: Outline, path: Path): { entry: Entry; missing: Path } {
  let entry = outline.root;
  for (let depth = 0; depth < path.length; depth++) {
    const child = childOf(outline, entry, path.slice(0, depth + 1));
    if (!child) return { entry, missing: path.slice(depth) };
    entry = child;
  }
  return { entry, missing: [] };
}

function isWithin({ entry, missing }: Placed, outer: (entry: Entry) => boolean): boolean {
  for (let above = missing.length > 0 ? entry : entry.parent; above; above = above.parent) {
    if (outer(above)) return true;
  }
  return false;
}

function splicesOf(outline: Outline, all: Placed[], speller: Speller): Splice[] {
  const whole = all.filter(({ missing }) => missing.length === 0);
  const removed = new Set(whole.filter(({ edit }) => edit.op === "remove").map(({ entry }) => entry));
  const replaced = new Set(whole.filter(({ edit }) => edit.op !== "rename").map(({ entry }) => entry));
  const additions = new Map<Entry, Addition[]>();
  const splices: Splice[] = [];
  for (const placed of all.filter((each) => !isWithin(each, (entry) => replaced.has(entry)))) {
    const { edit, entry, missing } = placed;
    if (missing.length > 0) {
      if (edit.op !== "set") throw new NotEditable();
      additions.set(entry, withAddition(additions.get(entry) ?? [], missing, edit.value));
    } else if (edit.op === "set") splices.push(replacement(outline, entry, edit.value, speller));
    else if (edit.op === "remove")
      splices.push({ ...removalSpan(outline.template, entry, removed), text: "" });
    else if (entry.key) {
      const text = outline.template.text
        .slice(entry.key.start, entry.key.end)
        .replace(entry.key.name, edit.key);
      splices.push({ start: entry.key.start, end: entry.key.end, text });
    }
  }
  for (const [owner, added] of additions)
    splices.push(...addEntries(outline.template, owner, added, removed, speller));
  return splices;
}

/** Two additions under one new key share it. */
function withAddition(additions: Addition[], [step, ...rest]: Path, value: NewValue): Addition[] {
  if (typeof step === "number") {
    if (rest.length > 0) throw new NotEditable();
    return [...additions, [undefined, value]];
  }
  const others = additions.filter(([key]) => key !== step);
  if (rest.length === 0) return [...others, [step, value]];
  const held = Object.entries(additions.find(([key]) => key === step)?.[1] ?? {});
  return [...others, [step, Object.fromEntries(withAddition(held, rest, value))]];
}

/** From after the colon or dash to the end of the value. */
function valueSpan({ template }: Outline, entry: Entry): Span {
  const start = entry.key ? template.masked.indexOf(":", entry.key.end) + 1 : entry.start + 1;
  const oneLine = entry.shape === "scalar" && entry.value.end <= lineEnd(template.text, entry.start);
  const trailing = template.text.slice(entry.value.end, lineEnd(template.text, entry.start)).includes("{{");
  return {
    start,
    end: entry.flow || (oneLine && !trailing) ? entry.value.end : entryEnd(template, entry.start),
  };
}

function replacement(outline: Outline, entry: Entry, value: NewValue, speller: Speller): Splice {
  if (entry.parent?.flow) return { ...entry.value, text: flowEntry(undefined, value, speller) };
  const column = columnOf(outline.template.text, entry.start);
  return { ...valueSpan(outline, entry), text: blockValue(value, column, speller) };
}

export function removalSpan(template: TemplateText, entry: Entry, removed: Set<Entry>): Span {
  const { text } = template;
  const siblings = entry.parent?.children() ?? [];
  const index = siblings.indexOf(entry);
  const next = siblings[index + 1];
  if (entry.parent?.flow) {
    const keptBefore = siblings.slice(0, index).some((sibling) => !removed.has(sibling));
    const start = keptBefore ? (siblings[index - 1]?.value.end ?? entry.start) : entry.start;
    return { start, end: keptBefore || !next ? entry.value.end : next.start };
  }
  const start = lineStart(text, entry.start);
  if (next && text.slice(start, entry.start).trim()) return { start: entry.start, end: next.start };
  // The line break before the entry goes with it, as additions bring theirs in front.
  const end = entryEnd(template, entry.start);
  return start === 0
    ? { start, end: nextLine(text, end) }
    : { start: lineEnd(text, lineStart(text, start - 1)), end };
}

function sourceText(
  outline: Outline,
  all: Placed[],
  { parts }: SourceText,
  column: number,
  speller: Speller,
): string {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    const { entry, missing } = follow(outline, part);
    if (missing.length > 0) throw new NotEditable();
    const span = entry.parent?.flow ? entry.value : valueSpan(outline, entry);
    const inner = all.filter((placed) => isWithin(placed, (above) => above === entry));
    const splices = splicesOf(outline, inner, speller).map((splice) => shifted(splice, -span.start));
    const text = applySplices(outline.template.text.slice(span.start, span.end), splices);
    if (parts.length > 1) return text.trim().replace(/^(["'])(.*)\1$/, "$2");
    if (column >= 0) return indented(text, column - columnOf(outline.template.text, entry.start));
    return entry.flow || entry.parent?.flow ? text : asFlow(text, speller);
  });
  const text = texts.join("");
  if (parts.length === 1 && typeof parts[0] !== "string") return text;
  return column < 0 ? `"${text}"` : ` ${text}`;
}

/** Block style cannot stand between brackets, so there the comments are lost. */
function asFlow(text: string, { rendered }: Speller): string {
  if (!text.includes("\n")) return text.replace(/\s#.*/, "");
  if (rendered && text.includes("{{")) throw new NotEditable();
  return JSON.stringify(readYaml(text));
}

/** Moves every line but the first to the right, and with them what `indent` and `nindent` print. */
function indented(text: string, by: number): string {
  return text
    .replace(/\n(?= +\S)( *)/g, (_, spaces: string) => `\n${" ".repeat(Math.max(0, spaces.length + by))}`)
    .replace(/(?<=\| *n?indent )\d+(?=[^\n]*\}\})/g, (width) => String(Number(width) + by));
}
