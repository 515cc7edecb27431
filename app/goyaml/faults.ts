// js-yaml's complaints in go-yaml's words, by which people know them.
import { enclosingBlock } from "./enclosing-block.ts";
import { YamlError, lineAt, lineStart } from "./error.ts";
import { missingSpace, QUOTED, runawayQuote } from "./slips.ts";

const NO_TOKEN = "found character that cannot start any token";
const NO_CONTENT = "did not find expected node content";
const NO_VALUE_HERE = "mapping values are not allowed in this context";
export const NO_KEY = "did not find expected key";

/** A plain scalar, from its first character to where it stops on its line. */
const PLAIN = /(?![-?:]\s)[^\s,[\]{}#&*!|>'"%@`][^\n:#]*(?:(?::(?=\S)|(?<=\S)#)[^\n:#]*)*/y;
const SPACES = / */y;
const BLANK = /\s*/y;
const GAP = /\s*(?:#.*\s*)*/y;

/** A fault in a token. `shownAt` is where go-yaml notices it, if that is later. */
export function scannerFault(reason: string, source: string, at: number, shownAt = at): YamlError {
  return fault(reason, source, at, lineAt(source, shownAt), 0);
}

/** A token in the wrong place. For these go-yaml counts lines from 0, and gives the end a line of its own. */
export function parserFault(reason: string, source: string, at: number): YamlError {
  const pastEnd = at >= source.length && !source.endsWith("\n") ? 1 : 0;
  return fault(reason, source, at, lineAt(source, at) + pastEnd, 1);
}

function fault(reason: string, source: string, at: number, line: number, offBy: number): YamlError {
  const trueLine = lineAt(source, Math.min(at, source.trimEnd().length));
  const message = `yaml: ${line > 1 ? `line ${line - offBy}: ` : ""}${reason}`;
  const quote = runawayQuote(source, at);
  if (quote !== undefined)
    return new YamlError(`${reason} (a quote is not closed)`, lineAt(source, quote), message);
  return new YamlError(reason + (hiddenCause(source, at) || colonHint(source, trueLine)), trueLine, message);
}

/** A key without its space runs on into the next line, where the fault is then met. */
function colonHint(source: string, line: number): string {
  const lines = source.split("\n", line);
  const previous = lines.findLastIndex((text, index) => index < line - 1 && /^\s*[^\s#]/.test(text));
  const [here, above] = [line - 1, previous].map((index) => missingSpace(lines[index] ?? ""));
  if (above) return ` (in line ${previous + 1}, ${above})`;
  return here ? ` (${here})` : "";
}

/** Names a character that is hard to see, or easy to paste by mistake. */
function hiddenCause(source: string, at: number): string {
  if (source[at] === "\t") return " (a tab: YAML is indented with spaces)";
  if (source.startsWith("```", at)) return " (a Markdown code fence)";
  const nearby = lineStart(source, lineStart(source, at) - 1);
  const noBreak = source.slice(nearby, at + 80).search(/(?:^ *|:|-)\xa0/m);
  return noBreak < 0 ? "" : ` (line ${lineAt(source, nearby + noBreak)} has a no-break space)`;
}

function endOf(pattern: RegExp, source: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(source) ? pattern.lastIndex : from;
}

export function inGoWords(source: string, reason: string, at: number): YamlError {
  const scanner = (words: string): YamlError => scannerFault(words, source, at);
  if (reason.includes("quoted scalar") || (reason === "deficient indentation" && !openBracket(source, at)))
    return scanner(
      at < source.length ? "found unexpected document indicator" : "found unexpected end of stream",
    );
  if (reason.includes("escape")) return scanner("found unknown escape character");
  if (reason.includes("hexadecimal")) return scanner("did not find expected hexdecimal number");
  if (/anchor|alias node must/.test(reason))
    return scanner("did not find expected alphabetic or numeric character");
  if (/line break is expected|repeat of/.test(reason))
    return scanner("did not find expected comment or line break");
  if (reason.includes("tag")) return scanner("did not find expected whitespace or line break");
  const start = lineStart(source, at);
  if (source[endOf(SPACES, source, start)] === "\t") return tabFault(source, endOf(SPACES, source, start));
  if (reason.startsWith("tab") || /^[@`%]/.test(source.charAt(at))) return scanner(NO_TOKEN);
  if (isTemplateInKeyColumn(source, start)) return blockFault(source, endOf(SPACES, source, start));
  if (/flow collection|node content|deficient/.test(reason)) return flowFault(source, at);
  if (/after a mapping key|whitespace character is expected/.test(reason))
    return blockFault(source, endOf(SPACES, source, start));
  return blockFault(source, reason.includes("multiline key") ? lineWithoutColon(source, start) : at);
}

/** An unrendered `{{ if … }}` among keys reads as one more key. */
function isTemplateInKeyColumn(source: string, start: number): boolean {
  const at = endOf(SPACES, source, start);
  return (
    source.startsWith("{{", at) && enclosingBlock(source.slice(0, start), at - start).column === at - start
  );
}

/** A tab that indents a line is met by whatever is being read: a plain or block scalar, or nothing. */
export function tabFault(source: string, at: number): YamlError {
  const before = source.slice(0, lineStart(source, at)).trimEnd();
  const previous = before.slice(lineStart(before, before.length));
  const indents = source.slice(lineStart(source, at), at).trim() === "";
  if (indents && /(?:^|\s)[|>][-+\d]*$/.test(previous))
    return scannerFault("found a tab character where an indentation space is expected", source, at);
  const afterPlain = indents && previous !== "" && !/[:"'\]}]$|(?:^|\s)(?:#|-+$)/.test(previous);
  return scannerFault(afterPlain ? "found a tab character that violates indentation" : NO_TOKEN, source, at);
}

/** The innermost `[` or `{` that is open at `at`. */
function openBracket(source: string, at: number): string | undefined {
  let closed = 0;
  for (let index = at - 1; index >= 0; index--) {
    const char = source.charAt(index);
    if (char === "]" || char === "}") closed++;
    else if ((char === "[" || char === "{") && closed-- === 0) return char;
  }
  return undefined;
}

export function flowFault(source: string, at: number): YamlError {
  const wantsNode = /[[{,:]$/.test(source.slice(0, at).trimEnd().slice(-1));
  const closing = openBracket(source, at) === "{" ? "}" : "]";
  return parserFault(wantsNode ? NO_CONTENT : `did not find expected ',' or '${closing}'`, source, at);
}

/** js-yaml has read on from a line that lacks its colon, up to the line at `start`. */
function lineWithoutColon(source: string, start: number): number {
  const lines = source.slice(0, start).split("\n");
  const lastKey = lines.findLastIndex((line) => /^[^#]*:(?:\s|$)|^ *- /.test(line));
  const keyIndent = lines[lastKey]?.search(/[^ ]/) ?? 0;
  const isStray = (line: string, index: number): boolean =>
    index > lastKey &&
    /^ *[^\s#]/.test(line) &&
    line.search(/[^ ]/) <= keyIndent + (/^ *- /.test(lines[lastKey] ?? "") ? 2 : 0);
  const stray = lines.findIndex(isStray);
  return endOf(GAP, source, stray < 0 ? start : lines.slice(0, stray).join("\n").length);
}

/** The end of the scalar at `at`, and of the blank space that a plain one takes in. It goes on beyond `column`. */
function scalarEnd(source: string, at: number, column: number): number {
  if (/["']/.test(source.charAt(at))) return endOf(QUOTED, source, at);
  for (;;) {
    const next = endOf(BLANK, source, endOf(PLAIN, source, at));
    if (next === at || next - lineStart(source, next) <= column) return next;
    at = next;
  }
}

/** A token that fits no block. go-yaml reads it, and on to a colon if it could be a key, before it says so. */
function blockFault(source: string, at: number): YamlError {
  const start = lineStart(source, at);
  const startsLine = source.slice(start, at).trim() === "";
  const rest = source.slice(at, at + 80).replace(/\n.*/s, "");
  const scanner = (words: string, shownAt = at): YamlError => scannerFault(words, source, at, shownAt);
  if (/^:(?:\s|$)/.test(rest) && !startsLine) return scanner(NO_VALUE_HERE);
  if (/^-(?:\s|$)/.test(rest) && !startsLine)
    return scanner("block sequence entries are not allowed in this context");
  if (/^[|>](?![-+\d]*\s*(?:#|$))/.test(rest)) return scanner("did not find expected comment or line break");
  if (/^[*&](?![\w-])/.test(rest)) return scanner("did not find expected alphabetic or numeric character");
  if (/^[,\]}]/.test(rest) && !startsLine && /[:-]\s*$/.test(source.slice(start, at)))
    return parserFault(NO_CONTENT, source, at);

  const block = enclosingBlock(source.slice(0, at), startsLine ? at - start : Infinity);
  const end = scalarEnd(source, at, block.column);
  if (/^["']/.test(rest) && end === at) return scanner("found unexpected end of stream", source.length);
  const colonFollows = source[endOf(SPACES, source, end)] === ":";
  const isKey = colonFollows && end < at + source.slice(at, end + 1).search(/\n|$/);
  if (
    startsLine &&
    block.column === at - start &&
    !isKey &&
    !/^(?:[,\]}|>]|\{\}|\[\]|[-?:](?:\s|$))/.test(rest)
  ) {
    const noticed = source.slice(at, end).includes("\n")
      ? end
      : endOf(GAP, source, Math.max(end, at + rest.length));
    return scannerFault(
      "could not find expected ':'",
      `${source}\n`,
      at,
      noticed >= source.length && !source.endsWith("\n") ? noticed + 1 : noticed,
    );
  }
  return parserFault(block.isList ? "did not find expected '-' indicator" : NO_KEY, source, at);
}
