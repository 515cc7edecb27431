import { stringOf } from "../../gotemplate/bytes.ts";
import { lineAt } from "../../goyaml/error.ts";
import { YamlError } from "../../goyaml/read.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { LimitError } from "../../errors/input.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import type { CrdFile, Document, RenderError } from "../types.ts";
import { ShapeError, unmarshalMessage } from "./chart-error.ts";
import { readLeadingJson } from "./leading-json.ts";
import type { ChartFile, EnabledChart } from "./types.ts";
import { readYamlStream, SeparatorError, type StreamDocument } from "./yaml-stream.ts";

interface ParsedFile {
  /** Those before the first fault. */
  parts: { text: string; line: number; content: JsonObject | undefined }[];
  fault?: { message: string; cause: string; line: number };
}

const parsedFiles = new ByIdentity<Uint8Array, ParsedFile>();

/** As kubectl reads: JSON objects one after another, and YAML from where that fails. */
function* readJsonOrYamlStream(stream: string): Generator<StreamDocument> {
  const nextObject = /\s*(?=\{)/y;
  let from = 0;
  while (nextObject.test(stream)) {
    const offset = nextObject.lastIndex;
    const json = readLeadingJson(stream, offset);
    if (!json) break;
    yield { text: stream.slice(offset, json.end), offset, content: json.value };
    nextObject.lastIndex = from = json.end;
  }
  if (from === 0 || stream.slice(from).trim() !== "") yield* readYamlStream(stream, from);
}

/** A file that starts with a brace, as `{{- if` does, and is not YAML either, is reported as bad JSON. */
function jsonFault(stream: string): string | undefined {
  const [start, character] = /^\s*\{\s*([^\s"}])/.exec(stream) ?? [];
  if (start === undefined) return undefined;
  return `json: offset ${start.length}: invalid character '${character}' looking for beginning of object key string`;
}

function parse(stream: string): ParsedFile {
  const parts: ParsedFile["parts"] = [];
  let line = 1;
  let counted = 0;
  try {
    for (const { text, offset, content } of readJsonOrYamlStream(stream)) {
      line += lineAt(stream.slice(counted, offset), Infinity) - 1;
      counted = offset;
      if (content !== null && !isObject(content)) {
        const { reason } = new ShapeError(content, "value of type unstructured.detector");
        const message = `unable to decode "": json: ${reason}`;
        return { parts, fault: { message, cause: "the document is not a map", line } };
      }
      parts.push({ text, line, content: content ?? undefined });
    }
    return { parts };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const asYaml = error instanceof SeparatorError ? error.message : unmarshalMessage(error);
    const detail = (parts.length === 0 && jsonFault(stream)) || asYaml;
    return { parts, fault: { message: `error parsing : ${detail}`, cause: error.reason, line: error.line } };
  }
}

function parseOnce({ file, bytes }: ChartFile): ParsedFile {
  try {
    return parsedFiles.get(bytes, () => parse(stringOf(bytes)));
  } catch (error) {
    throw error instanceof LimitError ? new LimitError(`${file}: ${error.message}`) : error;
  }
}

function read(owner: Pick<EnabledChart, "id" | "path">, chartFile: ChartFile): ReturnType<CrdFile["read"]> {
  const { name, file } = chartFile;
  const { parts, fault } = parseOnce(chartFile);
  const documents = parts.map(({ text, line: firstLine, content }): Document => ({
    chart: owner.id,
    template: `${owner.path}/${name}`,
    file,
    text,
    content,
    sourceOf: (line) => ({ file, line: firstLine + line - 1 }),
    switches: [],
  }));
  if (!fault) return { documents };
  const { message, cause, line } = fault;
  const error: RenderError = { message, cause, stage: "yaml", chart: owner.id, chain: [{ file, line }] };
  return { documents, error };
}

/** A chart's own, without its subcharts'. */
export function crdFilesOf(owner: Pick<EnabledChart, "id" | "path" | "chart">): CrdFile[] {
  return owner.chart.files
    .filter(({ name }) => name.startsWith("crds/") && /\.(?:ya?ml|json)$/i.test(name))
    .map((chartFile) => {
      let result: ReturnType<CrdFile["read"]> | undefined;
      const { name, file } = chartFile;
      return { chart: owner.id, name, file, read: () => (result ??= read(owner, chartFile)) };
    });
}
