import type { ChartObject } from "../../deployment/objects.ts";
import { lineStart } from "../../goyaml/error.ts";
import { placeOf } from "../../rules/evidence/places.ts";
import type { ChartEditor, OpenFile } from "./chart-editor.ts";
import { removalSpan } from "./edit-object.ts";
import { NotEditable } from "./edit.ts";
import { objectAt, type Entry } from "./outline.ts";
import { applySplices, lineEnd, nextLine, type Span } from "./splice.ts";
import { actionsIn, branchAt, entryEnd, readTemplateText, type TemplateText } from "./template-text.ts";

/** The text that makes an object. `item` is set for an item of a List that holds others too. */
interface Stretch extends Span {
  path: string;
  file: OpenFile;
  item?: Entry;
}

/** Takes objects out of the chart, and with them each file that is left with nothing to say. */
export function removeObjects(editor: ChartEditor, subjects: ChartObject[], all: ChartObject[]): void {
  const stretches = stretchesOf(editor, subjects, all);
  const items = new Set(stretches.flatMap(({ item }) => item ?? []));
  for (const stretch of stretches) {
    const { template, splices } = stretch.file;
    const span = stretch.item
      ? removalSpan(template, stretch.item, items)
      : withSurroundings(template, stretch);
    splices.push({ ...span, text: variablesOf(template, stretch) });
  }
  for (const [path, { template, splices, rendered }] of new Map(
    stretches.map(({ path, file }) => [path, file]),
  )) {
    const rest = readTemplateText(applySplices(template.text, splices), rendered);
    if (printsNothing(rest, { start: 0, end: rest.text.length })) editor.write(path, null);
  }
}

/** Puts objects inside an `if`. */
export function guardObjects(
  editor: ChartEditor,
  subjects: ChartObject[],
  all: ChartObject[],
  test: string,
): void {
  for (const { file, item, start, end } of stretchesOf(editor, subjects, all)) {
    if (!file.rendered || item?.parent?.flow) throw new NotEditable();
    file.splices.push(
      { start, end: start, text: `{{- if ${test} }}\n` },
      { start: end, end, text: "\n{{- end }}" },
    );
  }
}

function stretchesOf(editor: ChartEditor, subjects: ChartObject[], all: ChartObject[]): Stretch[] {
  const chosen = new Set(subjects.map(({ label, document }) => `${document.file} ${label}`));
  const others = all.filter(({ label, document }) => !chosen.has(`${document.file} ${label}`));
  const sharedFiles = new Set(others.map(({ document }) => document.file));
  const sharedLists = new Set(others.map(({ document }) => document));
  return subjects.map((subject) => {
    const { document, delivery, item } = subject;
    const alone = !sharedLists.has(document);
    const place = placeOf(alone ? { ...subject, item: undefined } : subject, ["kind"]);
    // A helper may serve other templates, so where it can be, the call goes and the helper stays.
    const path = sharedFiles.has(document.file) ? place.file : document.file;
    const file = editor.open(path, delivery !== "crds");
    const { template } = file;
    if (path !== place.file)
      return { path, file, ...trimmed(template, { start: 0, end: template.text.length }) };
    const line = template.lineStarts[place.line - 1] ?? 0;
    const { span, root } = file.documentAt(line);
    if (alone) return { path, file, ...trimmed(template, withinBranch(template, span, line)) };
    const entry = objectAt(template, root(), line, item);
    if (!entry?.parent) throw new NotEditable();
    return {
      path,
      file,
      item: entry,
      start: lineStart(template.text, entry.start),
      end: entryEnd(template, entry.start),
    };
  });
}

/** The part of a span that is in the same branch as an offset, so that each `if` in it has its `end`. */
function withinBranch(template: TemplateText, { start, end }: Span, offset: number): Span {
  const branch = branchAt(template, offset);
  const entering = actionsIn(template, { start, end: offset }).find((action) => action.branch === branch);
  const leaving = actionsIn(template, { start: offset, end }).findLast(
    (action) => branchAt(template, action.start) === branch,
  );
  return {
    start: entering && branchAt(template, start) !== branch ? entering.end : start,
    end: leaving && branchAt(template, end) !== branch ? leaving.start : end,
  };
}

function trimmed({ text }: TemplateText, { start, end }: Span): Span {
  const part = text.slice(start, end);
  const first = end - part.trimStart().length;
  return { start: Math.max(start, lineStart(text, first)), end: start + part.trimEnd().length };
}

function printsNothing(template: TemplateText, span: Span): boolean {
  const prints = actionsIn(template, span).some(
    ({ role, code }) => role === "lines" || /^(define|block)\b/.test(code),
  );
  return !prints && !/^(?!---)[ \t]*[^\s#]/m.test(template.masked.slice(span.start, span.end));
}

/** Widens a document to the branches that hold nothing else, to whole lines, and to one of its separators. */
function withSurroundings(template: TemplateText, document: Span): Span {
  let { start, end } = document;
  for (
    let branch = branchAt(template, start);
    branch?.closer?.role === "end";
    branch = branchAt(template, start)
  ) {
    const sides = [
      { start: branch.start, end: start },
      { start: end, end: branch.closer.end },
    ];
    if (branch.role !== "open" || !sides.every((side) => printsNothing(template, side))) break;
    [start, end] = [branch.start, branch.closer.end];
  }
  const { text } = template;
  if (text.slice(end, lineEnd(text, end)).trim() === "") end = nextLine(text, end);
  const above = lineStart(text, Math.max(0, start - 1));
  if (/^---\s*$/.test(text.slice(above, start))) return { start: above, end };
  const inner = text.slice(start, end);
  const after = !/^---/m.test(inner) && /^---\s*$/.test(text.slice(end, nextLine(text, end)));
  return { start, end: after ? nextLine(text, end) : end };
}

/** Later documents of the file may use the variables that this one declares. */
function variablesOf(template: TemplateText, span: Span): string {
  const branch = branchAt(template, span.start);
  const rest = template.text.slice(span.end, branch?.closer?.start);
  return actionsIn(template, span)
    .filter((action) => action.role === "silent" && action.branch === branch)
    .filter(({ code }) => code.startsWith("$") && rest.includes(code.replace(/\s*:?=[^]*/, "")))
    .map(({ start, end }) => `${template.text.slice(start, end)}\n`)
    .join("");
}
