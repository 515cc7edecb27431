// js-yaml's parser, made to accept what go-yaml accepts.
import {
  CHOMPING_MODE,
  EVENT_ID,
  SCALAR_STYLE,
  YAMLException,
  getScalarValue,
  parseEvents,
  type Event,
  type ScalarEvent,
} from "js-yaml";
import { LimitError } from "../errors/input.ts";
import { acceptedCharacters } from "./characters.ts";
import { MAX_DEPTH, lineStart, tooDeep } from "./error.ts";
import { inGoWords } from "./faults.ts";
import { refuseAsGoDoes } from "./refusals.ts";

export interface Parsed {
  /** The text that the events' offsets refer to. It has the lines of the original. */
  source: string;
  events: Event[];
}

/** Each mended line costs another parse, so the characters parsed are bounded. */
const MAX_CHARACTERS_REPARSED = 100_000_000;
const FIRST_CONTENT = /^(?![ \t]*(?:#|$)|%|---[ \t]*(?:#|$)) */m;

/** The events of the first document. go-yaml never looks at what follows it. */
export function parseFirstDocument(text: string): Parsed {
  let source = acceptedCharacters(firstDocument(text.replace(/^\ufeff/, "").replace(/\r\n?|\x85/g, "\n")));
  for (let spent = 0; spent < MAX_CHARACTERS_REPARSED; spent += source.length) {
    try {
      const events = parseEvents(source, { maxDepth: MAX_DEPTH });
      refuseAsGoDoes(source, events);
      return { source, events };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      source = mend(source, error.reason, error.mark?.position ?? 0);
    }
  }
  throw new LimitError("YAML has too many under-indented lines in quotes or brackets; indent them");
}

function firstDocument(text: string): string {
  const marker = /\n(?:---|\.\.\.)(?=\s|$)/g;
  marker.lastIndex = /^(?![ \t]*(?:#|$)|%)/m.exec(text)?.index ?? text.length;
  return text.slice(0, (marker.exec(text)?.index ?? text.length) + 1);
}

/** Rewrites a fault that go-yaml lets pass into text that means the same, or throws Go's error. */
function mend(source: string, reason: string, at: number): string {
  if (reason.startsWith("nesting exceeded")) throw tooDeep();
  const insert = (where: number, text: string, removed = 0): string =>
    source.slice(0, where) + text + source.slice(where + removed);
  const start = lineStart(source, at);
  const before = source.slice(start, at);
  // Inside quotes and brackets indentation means nothing, and go-yaml asks for none.
  if (reason === "deficient indentation" && before.includes(":\t"))
    return insert(start + before.indexOf(":\t") + 1, " ", 1);
  if (reason === "deficient indentation" && !/\S/.test(before) && at < source.length)
    return insert(start, " ".repeat(Math.max(contentColumn(source, start - 1), before.length) + 1));
  if (source[at] === "#" && /["'\]}|>+\d-]$/.test(before)) return insert(at, " ");
  if (reason === "unknown escape sequence" && source[at] === "'") return insert(at - 1, "", 1);
  const aliasKey = /^[ -]*\*[\w-]+(?=:(?:\s|$))/.exec(before)?.[0];
  if (aliasKey) return insert(start + aliasKey.length, " ");
  if (isBlockHeaderBelowKey(source, start, at)) return insert(at, " ");
  if (reason.startsWith("end of the stream") && followsRoot(source, start, at)) return source.slice(0, at);
  throw inGoWords(source, reason, at);
}

/** Past the dashes, on the line that holds `at`. */
function contentColumn(source: string, at: number): number {
  return source.slice(lineStart(source, at), at).search(/[^ -]|-\S|$/);
}

/** As `toYaml` of a string leaves it: a `|` on a line of its own, in the column of its key or dash. */
function isBlockHeaderBelowKey(source: string, start: number, at: number): boolean {
  if (!/^ *[|>]$/.test(source.slice(start, at + 1))) return false;
  const above =
    source
      .slice(0, start)
      .split("\n")
      .findLast((line) => !/^\s*(?:#|$)/.test(line)) ?? "";
  const opener = above.replace(/(?:\s#.*)?$/, "").trimEnd();
  const column = opener.endsWith(":")
    ? contentColumn(opener, opener.length)
    : /^[ -]+$/.test(opener)
      ? opener.length - 1
      : -1;
  return column === at - start;
}

/** A line left of an indented root, or anything after a root in brackets, ends the document. */
function followsRoot(source: string, start: number, at: number): boolean {
  const root = FIRST_CONTENT.exec(source);
  if (!root || /[:@`%]/.test(source.charAt(at))) return false;
  const rootAt = root.index + root[0].length;
  return at > rootAt && (at - start < root[0].length || /[[{]/.test(source.charAt(rootAt)));
}

export function scalarText(source: string, event: ScalarEvent): string {
  const text = getScalarValue(source, event);
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  if (!isBlock || source[event.valueEnd - 1] === "\n") return text;
  // js-yaml supplies the line break that a text's last line lacks, and go-yaml does not.
  const lastLineIsContent =
    event.indent >= 0 && event.valueEnd - lineStart(source, event.valueEnd) > event.indent;
  return lastLineIsContent || event.chomping === CHOMPING_MODE.KEEP ? text.replace(/\n$/, "") : text;
}

/** Where a node starts, or -1 for an empty one. */
export function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return "start" in event ? event.start : -1;
}
