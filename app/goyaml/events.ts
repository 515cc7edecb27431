// js-yaml's parser, made to accept what go-yaml accepts.
import { EVENT_ID, YAMLException, parseEvents, type Event } from "js-yaml";
import { LimitError } from "../input/errors.ts";
import { MAX_DEPTH, YamlError, lineAt, tooDeep } from "./error.ts";
import { inGoWords } from "./faults.ts";

export interface Parsed {
  /** The text that the events' offsets refer to. It has the lines of the original. */
  source: string;
  events: Event[];
}

/** Each mended line costs another parse, so the characters parsed are bounded. */
const MAX_CHARACTERS_REPARSED = 100_000_000;
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;

/** The events of the first document. go-yaml never looks at what follows it. */
export function parseFirstDocument(text: string): Parsed {
  let source = firstDocument(text.replace(/^\ufeff/, "").replace(/\r\n?|\x85/g, "\n"));
  const control = source.search(CONTROL);
  if (control !== -1) throw new YamlError("control characters are not allowed", lineAt(source, control));
  for (let spent = 0; spent < MAX_CHARACTERS_REPARSED; spent += source.length) {
    try {
      return { source, events: parseEvents(source, { maxDepth: MAX_DEPTH }) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      source = mend(source, error.reason, error.mark?.position ?? 0);
    }
  }
  throw new LimitError("YAML has too many under-indented lines in quotes or brackets; indent them");
}

function firstDocument(text: string): string {
  const start = /^(?![ \t]*(?:#|$)|%)/m.exec(text)?.index ?? text.length;
  const marker = /\n(?:---|\.\.\.)(?=\s|$)/g;
  marker.lastIndex = start;
  return text.slice(0, (marker.exec(text)?.index ?? text.length) + 1);
}

/** Rewrites a fault that go-yaml lets pass into text that means the same, or throws Go's error. */
function mend(source: string, reason: string, at: number): string {
  if (reason.startsWith("nesting exceeded")) throw tooDeep();
  if (reason === "deficient indentation" && at < source.length)
    return indentLine(source, source.lastIndexOf("\n", at - 1) + 1);
  if (reason.startsWith("end of the stream") && at > 0 && !/[:@`%]/.test(source.charAt(at)))
    return source.slice(0, at);
  throw inGoWords(source, reason, at);
}

/** Inside quotes and brackets indentation means nothing, and go-yaml asks for none. */
function indentLine(source: string, start: number): string {
  const previous = source.slice(source.lastIndexOf("\n", start - 2) + 1, start);
  const depth = previous.search(/[^ ?:-]/);
  return source.slice(0, start) + " ".repeat(Math.max(depth, 0) + 1) + source.slice(start);
}

/** Where a node starts, or -1 for an empty one. */
export function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return "start" in event ? event.start : -1;
}
