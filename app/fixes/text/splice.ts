import { partitionPoint } from "../../collections/partition-point.ts";
import { lineStart } from "../../goyaml/error.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
  /** Of two insertions at one offset, the deeper goes first. */
  depth?: number;
}

/** Applies each distinct splice once, and gives new text the line ends that the old has. */
export function applySplices(text: string, splices: Splice[]): string {
  const distinct = new Map(splices.map((splice) => [`${splice.start} ${splice.end} ${splice.text}`, splice]));
  const ordered = [...distinct.values()].sort(
    (a, b) => a.start - b.start || a.end - b.end || (b.depth ?? 0) - (a.depth ?? 0),
  );
  const lineBreak = text.includes("\r\n") ? "\r\n" : "\n";
  let result = "";
  let done = 0;
  for (const splice of ordered) {
    result += text.slice(done, splice.start) + splice.text.replace(/\r?\n/g, lineBreak);
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

export function shifted<T extends Span>(span: T, by: number): T {
  return { ...span, start: span.start + by, end: span.end + by };
}

/** The offset of the line break, which is the carriage return where there is one. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  if (feed < 0) return text.length;
  return text[feed - 1] === "\r" && feed > offset ? feed - 1 : feed;
}

export function nextLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

/** The index of the first span that starts at or after an offset, among spans in order. */
export function firstFrom(spans: readonly Span[], offset: number): number {
  return partitionPoint(spans, ({ start }) => start < offset);
}
