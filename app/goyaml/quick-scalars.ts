// The quick reader's place in the text, and the scalars that it reads.
import { CHOMPING_MODE, EVENT_ID, SCALAR_STYLE, getScalarValue } from "js-yaml";
import type { Json } from "../json/value.ts";
import { resolvePlain } from "./scalars.ts";

/** Thrown at anything that is not plainly simple, valid or not. It carries no stack, which would cost time. */
export const UNUSUAL = Symbol("unusual YAML");

export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HASH = 0x23;
export const COLON = 0x3a;

// Native matching skips over characters many times faster than a loop that V8 has not yet compiled.
// Each pattern matches the empty string, so none can fail and backtrack.
const SPACES = / */y;
const EMPTY_LINES = /(?: *(?:#[^\n]*)?\n)*/y;
const PLAIN = /[^\n\t:#]*(?:(?::(?![ \n\t])|(?<! )#)[^\n\t:#]*)*/y;
const SINGLE_QUOTED = /[^']*(?:''[^']*)*/y;
const DOUBLE_QUOTED = /[^"\\]*(?:\\(?:[0abtnvfre "\\]|\n(?![ \t]*\n)|u(?![dD])[\da-fA-F]{4})[^"\\]*)*/y;
const BLOCK_HEADER = /[|>]([1-9]?)([-+]?)(?: +(?:#.*)?)?\n/y;
const MARKER = /(?:---|\.\.\.)[ \t\n]/y;
const INDICATOR = /[\s,[\]{}#&*!|>'"%@`?:]|-\s/y;

/** By the indent of a block scalar. */
const solidPatterns: { lines: RegExp; margin: string }[] = [];
const MAX_SOLID_INDENT = 200;

export class ScalarReader {
  /** Ends in a newline. */
  protected readonly text: string;
  /** The length before that newline was added. */
  private readonly length: number;
  protected at = 0;
  /** The column of the content that `nextContent` found; -1 at the end of the document. */
  protected indent = 0;

  constructor(text: string) {
    this.length = text.length;
    this.text = text.endsWith("\n") ? text : `${text}\n`;
  }

  protected endOf(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    pattern.test(this.text);
    return pattern.lastIndex;
  }

  protected afterSpaces(from: number): number {
    SPACES.lastIndex = from;
    SPACES.test(this.text);
    return SPACES.lastIndex;
  }

  /** From the start of a line, past blank lines and comments. */
  protected nextContent(line: number): void {
    const { text } = this;
    let at = this.afterSpaces(line);
    const char = text.charCodeAt(at);
    if (char === NEWLINE || char === HASH) {
      line = this.endOf(EMPTY_LINES, line);
      at = this.afterSpaces(line);
    }
    this.at = at;
    this.indent = line >= text.length || (at === line && this.endOf(MARKER, at) > 0) ? -1 : at - line;
  }

  /** After a value, where only a comment may follow on its line. */
  protected finishLine(): void {
    const at = this.afterSpaces(this.at);
    const char = this.text.charCodeAt(at);
    if (char !== NEWLINE && (char !== HASH || at === this.at)) throw UNUSUAL;
    this.nextContent(this.text.indexOf("\n", at) + 1);
  }

  protected startsPlain(char: number): boolean {
    return (
      (char >= 0x61 && char <= 0x7a) || (char >= 0x41 && char <= 0x5a) || this.endOf(INDICATOR, this.at) === 0
    );
  }

  /** Where unquoted text stops: at a newline, a tab, a comment or a key's colon. */
  protected plainEnd(): number {
    PLAIN.lastIndex = this.at;
    PLAIN.test(this.text);
    return PLAIN.lastIndex;
  }

  protected trimmed(end: number): string {
    while (this.text.charCodeAt(end - 1) === SPACE) end--;
    return this.text.slice(this.at, end);
  }

  /** An unquoted value, which goes on over each line that is indented beyond `parent`. */
  protected plain(parent: number): Json {
    const { text } = this;
    let value = "";
    for (let lines = 1; ; lines++) {
      const end = this.plainEnd();
      const stop = text.charCodeAt(end);
      if (stop !== NEWLINE && stop !== HASH) throw UNUSUAL;
      value += this.trimmed(end);
      this.nextContent(stop === NEWLINE ? end + 1 : text.indexOf("\n", end) + 1);
      if (this.indent <= parent) return lines > 1 ? value : jsonScalar(value);
      if (stop === NEWLINE && this.at - this.indent === end + 1) value += " ";
      else value += blankLines(text.slice(end, this.at));
    }
  }

  protected quoted(quote: number): string {
    const { text } = this;
    const start = this.at + 1;
    const isDouble = quote === 0x22;
    const end = this.endOf(isDouble ? DOUBLE_QUOTED : SINGLE_QUOTED, start);
    if (text.charCodeAt(end) !== quote) throw UNUSUAL;
    this.at = end + 1;
    const raw = text.slice(start, end);
    if (!raw.includes("\n") && !raw.includes(isDouble ? "\\" : "'")) return raw;
    if (/\n(?:---|\.\.\.)/.test(raw)) throw UNUSUAL;
    if (!isDouble) return raw.replace(/(?<![ \t])[ \t]*\n[ \t\n]*/g, foldBreak).replaceAll("''", "'");
    return getScalarValue(text, { ...DOUBLE_QUOTED_EVENT, valueStart: start, valueEnd: end });
  }

  /** A `|` or `>` scalar. */
  protected block(parent: number): string {
    const { text } = this;
    BLOCK_HEADER.lastIndex = this.at;
    const header = BLOCK_HEADER.exec(text);
    if (!header) throw UNUSUAL;
    const folds = header[0].startsWith(">");
    let line = BLOCK_HEADER.lastIndex;
    const indent = header[1] ? parent + Number(header[1]) : this.blockIndent(line, parent);
    const solid = folds ? undefined : this.solidLines(line, indent);
    let value = solid ?? "";
    let breaks = solid ? "\n" : "";
    if (solid) line = this.at;
    let joinable = false;
    while (line < this.length) {
      const content = this.afterSpaces(line);
      const end = text.indexOf("\n", content);
      if (end > line + indent && content >= line + indent) {
        const flush = folds && content === line + indent && text.charCodeAt(content) !== 0x09;
        value += (joinable && flush ? breaks.slice(1) || " " : breaks) + text.slice(line + indent, end);
        breaks = "";
        joinable = flush;
      } else if (end > content) break;
      if (end < this.length) breaks += "\n";
      line = end + 1;
    }
    this.nextContent(line);
    return header[2] === "+" ? value + breaks : header[2] === "-" || !value || !breaks ? value : `${value}\n`;
  }

  /** The lines from here that are not empty, less their indent and the last line break. It moves past them. */
  private solidLines(line: number, indent: number): string | undefined {
    if (indent > MAX_SOLID_INDENT) return undefined;
    const { lines, margin } = (solidPatterns[indent] ??= {
      lines: new RegExp(`(?: {${indent}}[^\\n]+\\n)*`, "y"),
      margin: `\n${" ".repeat(indent)}`,
    });
    const end = this.endOf(lines, line);
    // The text's last line break may not be its own.
    if (end === line || end > this.length) return undefined;
    this.at = end;
    return this.text.slice(line + indent, end - 1).replaceAll(margin, "\n");
  }

  private blockIndent(line: number, parent: number): number {
    const { text } = this;
    while (text.charCodeAt(line) === NEWLINE) line++;
    const content = this.afterSpaces(line);
    if (text.charCodeAt(content) < SPACE) throw UNUSUAL;
    return Math.max(content - line, parent + 1);
  }
}

const DOUBLE_QUOTED_EVENT = {
  type: EVENT_ID.SCALAR,
  style: SCALAR_STYLE.DOUBLE_QUOTED,
  chomping: CHOMPING_MODE.CLIP,
  anchorStart: -1,
  anchorEnd: -1,
  tagStart: -1,
  tagEnd: -1,
  indent: -1,
  fast: false,
};

/** One line break reads as a space; of several, the first is dropped. */
function foldBreak(gap: string): string {
  return gap.indexOf("\n") === gap.lastIndexOf("\n") ? " " : gap.replace(/[ \t]/g, "").slice(1);
}

function blankLines(gap: string): string {
  if (gap.includes("#")) throw UNUSUAL;
  return foldBreak(gap);
}

export function jsonScalar(text: string): Json {
  const value = resolvePlain(text);
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) throw UNUSUAL;
  return value;
}
