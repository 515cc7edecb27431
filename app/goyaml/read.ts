import type { Json } from "../json/value.ts";
import { buildDocument } from "./build.ts";
import { YamlError, lineAt } from "./error.ts";
import { parseFirstDocument } from "./events.ts";
import { readQuickly } from "./quick.ts";

export { YamlError };

/**
 * The first document, as Helm reads it; null if it is empty. Throws `YamlError` or `LimitError`.
 * Never change the result: deep parts that are written alike may be one object, also across calls.
 */
export function readYaml(text: string): Json {
  const quick = readQuickly(text);
  return quick === undefined ? buildDocument(parseFirstDocument(text)) : quick;
}

/** Each document that is not empty. An error's `line` counts from the top of `text`. */
export function readYamlDocuments(text: string): Json[] {
  const starts = [0, ...Array.from(text.matchAll(/\n---(?=\s|$)/g), (marker) => marker.index + 1)];
  return starts.flatMap((start, index) => {
    try {
      const document = readYaml(text.slice(start, starts[index + 1]));
      return document === null ? [] : [document];
    } catch (error) {
      throw error instanceof YamlError ? movedDown(error, lineAt(text, start) - 1) : error;
    }
  });
}

function movedDown(error: YamlError, lines: number): YamlError {
  const message = error.message.replace(/(?<=^yaml: line )\d+/, (line) => String(Number(line) + lines));
  return new YamlError(error.reason, error.line + lines, message);
}
