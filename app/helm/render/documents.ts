// Makes documents of what one template printed, each able to say where it came from.
import type { Output, Test } from "../../gotemplate/trace.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import type { Document, RenderError, SourceLocation } from "../types.ts";
import type { HelmTraits } from "../versions.ts";
import { type BadDocument, type Head, readHead } from "./head.ts";
import { withoutNoValue } from "./include.ts";
import { type LineSource, sourceOfLine } from "./line-sources.ts";
import { linesOf, locate } from "./locations.ts";
import type { ScopedTemplate } from "./scopes.ts";
import { splitDocuments } from "./split.ts";
import { type SwitchFinder, enclosing } from "./switches.ts";

export interface HeadedDocument {
  document: Document;
  head: Head;
}

interface ReadPart {
  text: string;
  head: Head | BadDocument;
  trace(line: number): LineSource;
}

const readOutputs = new ByIdentity<Output, ReadPart[]>();

function read(output: Output, keepsTrailingSpace: boolean): ReadPart[] {
  // Taking out `<no value>` moves offsets, and leaves line numbers as they were.
  const printed = { text: withoutNoValue(output.text) };
  return splitDocuments(printed.text, keepsTrailingSpace).map(({ start, text }) => ({
    text,
    head: readHead(text),
    trace: (line) => sourceOfLine(output, linesOf(printed).lineAt(start) + line - 1),
  }));
}

class RenderedDocument implements Document {
  readonly chart: string;
  readonly template: string;
  readonly file: string;
  readonly text: string;
  readonly content: Document["content"];
  private found: Document["switches"] | undefined;

  constructor(
    { chart, name, file }: ScopedTemplate,
    private readonly part: ReadPart,
    private readonly finder: SwitchFinder,
  ) {
    this.chart = chart.id;
    this.template = name;
    this.file = file.file;
    this.text = part.text;
    this.content = "message" in part.head ? undefined : part.head.content;
  }

  sourceOf(line: number): SourceLocation {
    const { place } = this.part.trace(line);
    const location = place && locate(place);
    return { file: location?.file ?? this.file, line: location?.line ?? 1 };
  }

  get switches(): Document["switches"] {
    return (this.found ??= this.finder.testedBy(testsAround(this.part)));
  }
}

/** Spreading a document would lose what its class works out on demand. */
export function withText(document: Document, text: string): Document {
  const { chart, template, file, content, switches } = document;
  return { chart, template, file, text, content, switches, sourceOf: (line) => document.sourceOf(line) };
}

export function documentsOf(
  template: ScopedTemplate,
  output: Output,
  finder: SwitchFinder,
  { keepsTrailingSpace, headPackage }: HelmTraits["templates"],
): { documents: HeadedDocument[]; errors: RenderError[] } {
  const documents: HeadedDocument[] = [];
  const errors: RenderError[] = [];
  for (const part of readOutputs.get(output, () => read(output, keepsTrailingSpace), keepsTrailingSpace)) {
    const document = new RenderedDocument(template, part, finder);
    const { head } = part;
    if (!("message" in head)) documents.push({ document, head });
    else
      errors.push({
        message: `YAML parse error on ${template.name}: ${head.message.replace("releaseutil", headPackage)}`,
        cause: head.cause,
        stage: "yaml",
        chart: template.chart.id,
        chain: [document.sourceOf(head.line)],
      });
  }
  return { documents, errors };
}

/** A condition around only one of these lines, such as a choice of apiVersion, does not decide on the document. */
function testsAround({ text, trace }: ReadPart): Test[] {
  const offsets = [/^apiVersion:/m, /^kind:/m, /^metadata:/m]
    .map((key) => text.search(key))
    .filter((at) => at >= 0);
  const lines = offsets.length > 0 ? offsets.map((at) => text.slice(0, at).split("\n").length) : [1];
  const [first = [], ...others] = lines.map((line) => trace(line).guards.flatMap(enclosing));
  return first.filter((test) => others.every((tests) => tests.includes(test)));
}
