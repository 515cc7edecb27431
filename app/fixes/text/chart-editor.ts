import { fileText } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import { lineOfPath, firstContent } from "../../goyaml/locate.ts";
import type { SourceLocation } from "../../helm/types.ts";
import { placeOf } from "../../rules/evidence/places.ts";
import { toBytes } from "../../text/encoding.ts";
import { spliceObject } from "./edit-object.ts";
import { NotEditable, type Edit, type Path } from "./edit.ts";
import { documentReader, objectAt, type DocumentText, type Outline } from "./outline.ts";
import { blockEntry } from "./spell.ts";
import { applySplices, type Splice } from "./splice.ts";
import { readTemplateText, type TemplateText } from "./template-text.ts";

/** New content by path, or null for a file that goes. */
export type FileEdits = Map<string, Uint8Array | null>;

/** A file of the chart, and the changes to it so far. */
export interface OpenFile {
  template: TemplateText;
  rendered: boolean;
  splices: Splice[];
  documentAt(offset: number): DocumentText;
}

/** Gathers changes to a chart's files. Each is made against the text as it was, which is parsed once. */
export class ChartEditor {
  private readonly opened = new Map<string, OpenFile>();
  private readonly replaced: FileEdits = new Map();

  constructor(readonly source: ChartSource) {}

  text(path: string): string {
    return fileText(this.source, path);
  }

  open(path: string, rendered: boolean): OpenFile {
    return getOrInsert(this.opened, path, () => {
      const template = readTemplateText(this.text(path), rendered);
      return { template, rendered, splices: [], documentAt: documentReader(template) };
    });
  }

  write(path: string, content: string | Uint8Array | null): void {
    this.replaced.set(path, typeof content === "string" ? toBytes(content) : content);
  }

  /** Writes a new file, with a number in its name if that is taken. */
  create(path: string, content: string | Uint8Array): void {
    let free = path;
    for (let count = 2; this.source.files.has(free) || this.replaced.has(free); count++) {
      free = path.replace(/(\.[^./]*)?$/, `-${count}$1`);
    }
    this.write(free, content);
  }

  move(from: string, to: string): void {
    this.create(to, this.source.files.get(from) ?? "");
    this.write(from, null);
  }

  /** Changes an object where the chart spells it out: a template, a helper, or a file that a template reads. */
  editObject(subject: ChartObject, edits: Edit[]): void {
    if (edits.length === 0) return;
    const part = partFor(edits);
    const { file, outline } = this.inTemplate(subject, part) ?? this.inReadFile(subject, part);
    file.splices.push(...spliceObject(outline, edits, file.rendered));
  }

  /** Changes each object that can be, as one that cannot should not hold up the others. */
  editObjects(changes: Iterable<readonly [ChartObject, Edit[]]>): void {
    let some = false;
    for (const [subject, edits] of changes) {
      try {
        this.editObject(subject, edits);
        some = true;
      } catch (error) {
        if (!(error instanceof NotEditable)) throw error;
      }
    }
    if (!some) throw new NotEditable();
  }

  /** Changes a file that Helm does not render, such as values.yaml. */
  editFile(path: string, edits: Edit[]): void {
    const file = this.open(path, false);
    const { template } = file;
    const root = file.documentAt(firstContent(template.text)).root();
    if (root.shape === "map") {
      file.splices.push(...spliceObject({ template, root, origin: () => undefined }, edits, false));
      return;
    }
    const { length } = template.text;
    file.splices.push({
      start: length,
      end: length,
      text: newDocument(edits, !/(^|\n)$/.test(template.text)),
    });
  }

  finish(): FileEdits {
    const spliced = [...this.opened].filter(([, { splices }]) => splices.length > 0);
    return new Map([
      ...spliced.map(
        ([path, file]) => [path, toBytes(applySplices(file.template.text, file.splices))] as const,
      ),
      ...this.replaced,
    ]);
  }

  private inTemplate(subject: ChartObject, part: Part): Located | undefined {
    const place = (path: Path): SourceLocation => placeOf(subject, path);
    const { file } = place(["kind"]);
    return locate(this.open(file, subject.delivery !== "crds"), subject, part, (path) => {
      const found = place(path);
      return found.file === file ? found.line : undefined;
    });
  }

  private inReadFile(subject: ChartObject, part: Part): Located {
    const text = subject.document.text.trim();
    const skipped = subject.document.text.slice(0, subject.document.text.indexOf(text)).split("\n").length;
    for (const path of this.source.files.keys()) {
      const whole = this.text(path);
      const at = whole.indexOf(text);
      if (at < 0) continue;
      const above = whole.slice(0, at).split("\n").length - skipped;
      const found = locate(
        this.open(path, false),
        subject,
        part,
        (steps) => above + renderedLine(subject, steps),
      );
      if (found) return found;
    }
    throw new NotEditable();
  }
}

type Part = "head" | "root";

function partFor(edits: Edit[]): Part {
  return edits.every(
    (edit) => edit.path[0] === "metadata" && (edit.op !== "set" || typeof edit.value === "string"),
  )
    ? "head"
    : "root";
}

interface Located {
  file: OpenFile;
  outline: Outline;
}

function renderedLine({ document, item }: ChartObject, path: Path): number {
  return lineOfPath(document.text, item === undefined ? path : ["items", item, ...path]);
}

function locate(
  file: OpenFile,
  subject: ChartObject,
  part: Part,
  lineOf: (path: Path) => number | undefined,
): Located | undefined {
  const { template } = file;
  const origins = new Map<string, number | undefined>();
  const origin = (path: Path): number | undefined => {
    const key = JSON.stringify(path);
    if (!origins.has(key)) origins.set(key, template.lineStarts[(lineOf(path) ?? 0) - 1]);
    return origins.get(key);
  };
  const line = origin(["kind"]);
  if (line === undefined) return undefined;
  const root = objectAt(template, file.documentAt(line)[part](), line, subject.item);
  return root && { file, outline: { template, root, origin } };
}

/** The text for a file that holds no keys yet. */
function newDocument(edits: Edit[], breakFirst: boolean): string {
  const entries = edits.map((edit) => {
    if (edit.op !== "set") throw new NotEditable();
    const [key, ...rest] = edit.path;
    const value = rest.reduceRight((inner, step) => ({ [step]: inner }), edit.value);
    return blockEntry(String(key), value, 0, { rendered: false, sourceText: () => "" });
  });
  return `${entries.join("").slice(breakFirst ? 0 : 1)}\n`;
}

/** YAML that Helm has rendered or read, with edits made to it. */
export function editYaml(text: string, edits: Edit[]): string {
  if (edits.length === 0) return text;
  const template = readTemplateText(text, false);
  const document = documentReader(template)(firstContent(text));
  const root = document[partFor(edits)]();
  return applySplices(text, spliceObject({ template, root, origin: () => undefined }, edits, false));
}
