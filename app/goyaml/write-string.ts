// How go-yaml quotes and folds a string.
import { isTimestamp, resolvePlain } from "./scalars.ts";

export interface Place {
  /** Where the string's first character goes. */
  column: number;
  /** Where its further lines start. */
  indent: number;
  /** A line is folded at the first space past this column. */
  width: number;
  /** Only yaml.v3 puts tabs in a block scalar. */
  tabsInBlocks: boolean;
}

export const LINE_BREAK = /[\r\n\x85\u2028\u2029]/;
const WORD = /^[A-Za-z][\w./-]*$/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const UNPRINTABLE = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const SPACE_THEN_BREAK = / [\n\u2028\u2029]/;
const NEEDS_DOUBLE_QUOTES = /\t|[\u2028\u2029] /;
const NEEDS_QUOTES = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $|[\u2028\u2029]/;
const ESCAPED = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const SHORT_ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029', (char, at) => [char, '0abtnvfre"\\N_LP'[at]]),
);

export function writeString(text: string, place: Place): string {
  if (WORD.test(text)) return typeof resolvePlain(text) === "string" ? text : `"${text}"`;
  if (UNPRINTABLE.test(text) || SPACE_THEN_BREAK.test(text)) return doubleQuoted(text, place);
  if (text.includes("\n")) {
    const fitsBlock = !text.endsWith(" ") && (place.tabsInBlocks || !text.includes("\t"));
    return fitsBlock ? literal(text, place) : doubleQuoted(text, place);
  }
  if (NEEDS_DOUBLE_QUOTES.test(text) || readsAsOtherType(text)) return doubleQuoted(text, place);
  return NEEDS_QUOTES.test(text) ? singleQuoted(text, place) : fold(text, place, / (?<!  )(?! )/g);
}

function readsAsOtherType(text: string): boolean {
  return typeof resolvePlain(text) !== "string" || BASE_60.test(text) || isTimestamp(text);
}

function singleQuoted(text: string, place: Place): string {
  const lines = `'${text.replaceAll("'", "''")}'`.split(/(?<=[\u2028\u2029])(?![\u2028\u2029]|'$)/);
  const next = { ...place, column: place.indent };
  return lines
    .map((line, index) =>
      index === 0
        ? fold(line, place, / (?<!  |^' )(?! |'$)/g)
        : " ".repeat(place.indent) + fold(line, next, / (?<!  )(?! |'$)/g),
    )
    .join("");
}

function doubleQuoted(text: string, place: Place): string {
  // After a leading byte order mark, go-yaml takes every character for one.
  const escaped = text.replace(text.startsWith("\ufeff") ? /./gsu : ESCAPED, escape);
  return fold(`"${escaped}"`, place, / (?<!  |^" )(?!"$)/g);
}

function escape(char: string): string {
  const short = SHORT_ESCAPES.get(char);
  if (short) return `\\${short}`;
  const hex = (char.codePointAt(0) ?? 0).toString(16).toUpperCase();
  if (hex.length <= 2) return `\\x${hex.padStart(2, "0")}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}

/** Breaks the line at each of `spaces` that is the first past the width. */
function fold(text: string, { column, indent, width }: Place, spaces: RegExp): string {
  let folded = "";
  let start = 0;
  while (column + text.length - start > width) {
    spaces.lastIndex = start + Math.max(0, width + 1 - column);
    const space = spaces.exec(text)?.index;
    if (space === undefined) break;
    // A line's leading space would be read as indentation.
    const guard = text[space + 1] === " " ? "\\" : "";
    folded += `${text.slice(start, space)}\n${" ".repeat(indent)}${guard}`;
    start = space + 1;
    column = indent + guard.length;
  }
  return folded + text.slice(start);
}

function literal(text: string, { indent }: Place): string {
  const indentHint = /^[ \n\u2028\u2029]/.test(text) ? "2" : "";
  const endsInBreak = LINE_BREAK.test(text.slice(-1));
  const chomping = !endsInBreak ? "-" : LINE_BREAK.test(text.at(-2) ?? "\n") ? "+" : "";
  return `|${indentHint}${chomping}\n${text.replace(/^(?=.)/gm, " ".repeat(indent))}`;
}
