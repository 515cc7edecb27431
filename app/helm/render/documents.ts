// Makes documents of what one template printed, each able to say where it came from.
import type { Output, Test } from "../../gotemplate/trace.ts";
import { ByIdentity } from "../../input/by-identity.ts";
import type { Document, RenderError, SourceLocation } from "../types.ts";
import type { HelmTraits } from "../versions.ts";
import { type BadDocument, type Head, readHead } from "./head.ts";
import { withoutNoValue } from "./include.ts";
import { type LineSource, sourceOfLine } from "./line-sources.ts";
import { linesOf, locate } from "./locations.ts";
import type { RanTemplate } from "./run-templates.ts";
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

export function documentsOf(
  { template }: RanTemplate,
  output: Output,
  finder: SwitchFinder,
  traits: HelmTraits["templates"],
): { documents: HeadedDocument[]; errors: RenderError[] } {
  const { file } = template.file;
  const documents: HeadedDocument[] = [];
  const errors: RenderError[] = [];
  const { keepsTrailingSpace } = traits;

  for (const { text, head, trace } of readOutputs.get(
    output,
    () => read(output, keepsTrailingSpace),
    keepsTrailingSpace,
  )) {
    const sourceOf = (line: number): SourceLocation => {
      const { place } = trace(line);
      const location = place && locate(place);
      return { file: location?.file ?? file, line: location?.line ?? 1 };
    };
    if ("message" in head) {
      const message = `YAML parse error on ${template.name}: ${head.message.replace("releaseutil", traits.headPackage)}`;
      errors.push({
        message,
        cause: head.cause,
        stage: "yaml",
        chart: template.chart.id,
        chain: [sourceOf(head.line)],
      });
      continue;
    }
    let switches: Document["switches"] | undefined;
    const document: Document = {
      chart: template.chart.id,
      template: template.name,
      file,
      text,
      content: head.content,
      sourceOf,
      get switches() {
        return (switches ??= finder.testedBy(testsAround(text, trace)));
      },
    };
    documents.push({ document, head });
  }
  return { documents, errors };
}

/** A condition around only one of these lines, such as a choice of apiVersion, does not decide on the document. */
function testsAround(text: string, trace: (line: number) => LineSource): Test[] {
  const offsets = [/^apiVersion:/m, /^kind:/m, /^metadata:/m]
    .map((key) => text.search(key))
    .filter((at) => at >= 0);
  const lines = offsets.length > 0 ? offsets.map((at) => text.slice(0, at).split("\n").length) : [1];
  const [first = [], ...others] = lines.map((line) => trace(line).guards.flatMap(enclosing));
  return first.filter((test) => others.every((tests) => tests.includes(test)));
}
