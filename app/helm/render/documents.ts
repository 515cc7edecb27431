// Makes documents of what one template printed, each able to say where it came from.
import type { Output, Test } from "../../gotemplate/trace.ts";
import type { Document, RenderError, SourceLocation } from "../types.ts";
import type { HelmTraits } from "../versions.ts";
import { type Head, readHead } from "./head.ts";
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

export function documentsOf(
  { template }: RanTemplate,
  output: Output,
  finder: SwitchFinder,
  traits: HelmTraits["templates"],
): { documents: HeadedDocument[]; errors: RenderError[] } {
  const { file } = template.file;
  const documents: HeadedDocument[] = [];
  const errors: RenderError[] = [];
  // Taking out `<no value>` moves offsets, and leaves line numbers as they were.
  const printed = { text: withoutNoValue(output.text) };

  for (const { start, text } of splitDocuments(printed.text, traits.keepsTrailingSpace)) {
    const trace = (line: number): LineSource =>
      sourceOfLine(output, linesOf(printed).lineAt(start) + line - 1);
    const sourceOf = (line: number): SourceLocation => {
      const { place } = trace(line);
      const location = place && locate(place);
      return { file: location?.file ?? file, line: location?.line ?? 1 };
    };
    const head = readHead(text);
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
