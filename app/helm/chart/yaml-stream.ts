import { fromUtf16 } from "../../goyaml/characters.ts";
import { lineAt } from "../../goyaml/error.ts";
import { readYaml, YamlError } from "../../goyaml/read.ts";
import type { Json } from "../../json/value.ts";

export interface StreamDocument {
  text: string;
  /** Where `text` starts in the stream. */
  offset: number;
  content: Json;
}

export class SeparatorError extends YamlError {
  constructor(rest: string, line: number) {
    const reason = `invalid Yaml document separator: ${rest}`;
    super(reason, line, reason);
  }
}

function readPart(stream: string, offset: number, end: number): StreamDocument {
  const text = stream.slice(offset, end);
  try {
    const sent = text.endsWith("\n") ? text : `${text}\n`;
    const decoded = fromUtf16(sent);
    return { text: decoded === sent ? text : decoded, offset, content: readYaml(decoded) };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new YamlError(error.reason, lineAt(stream, offset) + error.line - 1, error.message);
  }
}

/**
 * As Kubernetes' reader splits a stream: at each line that starts with `---`, and without a look at the YAML.
 * Throws YamlError on coming to a fault.
 */
export function* readYamlStream(stream: string, from = 0): Generator<StreamDocument> {
  let start = from;
  for (let at = stream.indexOf("---", from); at >= 0; at = stream.indexOf("---", at + 1)) {
    if (at > 0 && stream[at - 1] !== "\n") continue;
    const lineEnd = stream.indexOf("\n", at) + 1 || stream.length;
    const rest = stream.slice(at + 3, lineEnd).trim();
    if (rest !== "" && !rest.startsWith("#")) throw new SeparatorError(rest, lineAt(stream, at));
    // A marker with nothing before it stays, and so counts in the line numbers of Go's errors.
    if (at === start) continue;
    yield readPart(stream, start, at);
    start = lineEnd;
  }
  if (start < stream.length) yield readPart(stream, start, stream.length);
}
