import { lineStart } from "../../goyaml/error.ts";
import { NotEditable, type NewValue } from "./edit.ts";
import type { Entry } from "./outline.ts";
import { blockEntry, flowEntry, type Speller } from "./spell.ts";
import { columnOf, lineEnd, type Splice } from "./splice.ts";
import {
  actionsIn,
  branchAt,
  entryEnd,
  printedColumn,
  type Action,
  type TemplateText,
} from "./template-text.ts";

/** A new key with its value, or a new item for no key. */
export type Addition = [string | undefined, NewValue];

/** Adds to a map or list, outside any branch within it, so that the addition is there whatever the values. */
export function addEntries(
  template: TemplateText,
  owner: Entry,
  additions: Addition[],
  removed: Set<Entry>,
  speller: Speller,
): Splice[] {
  if (owner.flow) return [addInBrackets(template, owner, additions, removed, speller)];
  if (owner.shape === "scalar" || owner.parent?.flow) throw new NotEditable();
  const column = childColumn(template, owner);
  const text = additions.map(([key, value]) => blockEntry(key, value, column, speller)).join("");
  const guard = guardOf(template, owner);
  if (guard) return hoistKey(template, owner, guard, text);
  const branch = branchAt(template, owner.start);
  const last = owner.children().findLast((child) => branchAt(template, child.start) === branch);
  const short = additions.every(([key, value]) => key !== undefined && typeof value !== "object");
  if (!last && !owner.key) throw new NotEditable();
  const at =
    last && !(short && owner.key) ? entryEnd(template, last.start) : lineEnd(template.text, owner.start);
  return [{ start: at, end: at, text, depth: column }, ...guardEmptyMaps(template, owner)];
}

function addInBrackets(
  { text }: TemplateText,
  owner: Entry,
  additions: Addition[],
  removed: Set<Entry>,
  speller: Speller,
): Splice {
  const entries = additions.map(([key, value]) => flowEntry(key, value, speller));
  const last = owner.children().at(-1);
  const inside = owner.value.start + 1;
  if (!last) return { start: inside, end: inside, text: entries.join(", ") };
  const gap = /\s*$/.exec(text.slice(Math.max(inside, last.start - 200), last.start))?.[0] || " ";
  const { end } = last.value;
  const lead = owner.children().every((child) => removed.has(child)) ? "" : `,${gap}`;
  return { start: end, end, text: lead + entries.join(`,${gap}`) };
}

function printedBeneath(template: TemplateText, owner: Entry): Action[] {
  const span = { start: owner.start, end: entryEnd(template, owner.start) };
  return actionsIn(template, span).filter((action) => action.role === "lines");
}

function childColumn(template: TemplateText, owner: Entry): number {
  const [child] = owner.children();
  if (child) return columnOf(template.text, child.start);
  const [printer] = printedBeneath(template, owner);
  return printer ? printedColumn(template, printer) : columnOf(template.text, owner.start) + 2;
}

/** The `with` or `if` that starts just before a key of `metadata`, and so decides whether the key is there at all. */
function guardOf(template: TemplateText, owner: Entry): Action | undefined {
  if (owner.parent?.key?.name !== "metadata") return undefined;
  const guard = branchAt(template, owner.start);
  if (!guard || guard.start < owner.parent.start || guard.role !== "open" || guard.closer?.role !== "end")
    return undefined;
  const alone = branchAt(template, guard.start) === branchAt(template, owner.parent.start);
  return alone && template.masked.slice(guard.end, owner.start).trim() === "" ? guard : undefined;
}

/** Moves a key out in front of its guard, which then decides only on what it held. */
function hoistKey({ text }: TemplateText, owner: Entry, guard: Action, added: string): Splice[] {
  const start = lineStart(text, owner.start);
  const colon = text.indexOf(":", owner.key?.end) + 1;
  const rest = text.slice(colon, lineEnd(text, colon));
  const before = lineStart(text, guard.start);
  const emptied = rest.trim()
    ? { start: owner.start, end: colon + rest.search(/\S/) }
    : { start, end: text.indexOf("\n", colon) + 1 };
  return [
    { start: before, end: before, text: `${text.slice(start, colon)}${added}\n` },
    { ...emptied, text: "" },
  ];
}

/** `toYaml` prints an empty map as `{}`, which cannot stand beside another key. */
function guardEmptyMaps(template: TemplateText, owner: Entry): Splice[] {
  if (owner.shape !== "empty") return [];
  return printedBeneath(template, owner).flatMap(({ start, end, code }) => {
    const indenting = template.text.slice(start, end).search(/\| *n?indent\b/);
    const guarded = branchAt(template, start) !== branchAt(template, owner.start);
    if (indenting < 0 || guarded || !code.includes("toYaml")) return [];
    return [{ start: start + indenting, end: start + indenting, text: '| trimPrefix "{}" ' }];
  });
}
