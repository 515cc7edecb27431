/** In prose, stands for a figure that Stowage works out itself, such as a count or a line number. */
export const COUNT = "\ue000";

export interface Token {
  /** The same however the text was quoted or escaped, and whatever its case. */
  key: string;
  /** `glue` is the punctuation that joins the parts of a message; other punctuation is `symbols`. */
  kind: "word" | "symbols" | "glue";
  start: number;
  end: number;
}

const NUMBER = String.raw`\d{1,3}(?:,\d{3})+(?!\d)|\d(?:\.\d+)?e[+-]\d+`;
const WORD = String.raw`[\p{L}\p{M}\p{N}_]+|${COUNT}`;
const ESCAPE = String.raw`\\{1,8}(?:u[\da-f]{4}|x[\da-f]{2})|%[\dA-F]{2}`;
const SYMBOLS = String.raw`(?:${ESCAPE}|[^\p{L}\p{M}\p{N}_\s${COUNT}.,:;/"'\x60()[\]=…\\-])+`;
const GLUE = String.raw`\\{1,8}[nrt"']?|\S`;
const TOKEN = new RegExp(`(${NUMBER})|(${WORD})|(${SYMBOLS})|${GLUE}`, "gu");
const ESCAPES = new RegExp(ESCAPE, "g");

function unescaped(escape: string): string {
  return String.fromCharCode(parseInt(escape.replace(/^\\+.|%/, ""), 16));
}

function keyOf(match: RegExpExecArray): string {
  const text = match[0];
  if (match[2]) return text.toLowerCase();
  if (match[1]) return String(Number(text.replaceAll(",", "")));
  if (text.length === 1) return text;
  return match[3] ? text.replace(ESCAPES, unescaped) : text.replace(/^\\+(?=["'\\])/, "");
}

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (let match; (match = TOKEN.exec(text));) {
    const kind = (match[1] ?? match[2]) ? "word" : match[3] ? "symbols" : "glue";
    tokens.push({ key: keyOf(match), kind, start: match.index, end: TOKEN.lastIndex });
  }
  return tokens;
}

/** Line by line, since a message may hold one line of a text without the others. */
export function* linesOf(texts: Iterable<string>): Generator<Token[]> {
  for (const text of texts)
    for (const line of text.split("\n")) {
      yield tokensOf(line);
      // A backslash at the end joins the quote that closes it.
      if (line.endsWith("\\")) yield* [`${line}"`, `${line}'`].map(tokensOf);
    }
}

/** The keys of all but glue. */
export function wordsOf(text: string): string[] {
  return tokensOf(text)
    .filter(({ kind }) => kind !== "glue")
    .map(({ key }) => key);
}

export function wordCount(tokens: Token[]): number {
  return tokens.filter(({ kind }) => kind === "word").length;
}

/** A whole number, or so many seconds or times. */
export function isFigure({ key }: Token): boolean {
  return /^\d+[sx]?$/.test(key);
}
