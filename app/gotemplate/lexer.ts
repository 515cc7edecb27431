import { describeCharacter } from "./fmt-scalars.ts";
import { quote } from "./strconv.ts";

export type TokenKind =
  | "word"
  | "keyword"
  /** One or more: `.a.b`. */
  | "fields"
  | "dot"
  | "variable"
  | "number"
  | "string"
  | "character"
  | "punctuation"
  | "close"
  | "error";

export class ParseError extends Error {
  override name = "ParseError";

  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

const KEYWORDS = new Set("block break continue define else end if nil range template with".split(" "));
const SPACES = /[ \n\t\r]*/y;
/** What stands before most actions. */
const TRIMMED_AWAY = /[ \n\t\r]*(?=\{\{-[ \n\t\r])/y;
const ASCII_WORD = /\w*/y;
const ASCII_FIELDS = /(?:\.[A-Za-z_]\w*)*/y;
const WORD = /[\p{L}\p{Nd}_]*/uy;
const UNSIGNED =
  /(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][+-]?[\d_]*)?|0[oO][0-7_]*(?:\.[0-7_]*)?|0[bB][01_]*(?:\.[01_]*)?|[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?[\d_]*)?)i?/y;
const STRING = /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"/y;
const CHARACTER = /'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*'/y;

// The code of each character that can start a token.
const [DOT, DASH, PLUS, DOLLAR, QUOTE, APOSTROPHE, BACKTICK, CLOSE_BRACE] = [...`.-+$"'\`}`].map(
  (character) => character.charCodeAt(0),
);

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d;
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Holds one token at a time. Text between actions is skipped over with `indexOf`, never scanned. */
export class Lexer {
  kind: TokenKind = "close";
  /** The token as written; for an error, the message. */
  text = "";
  start = 0;
  end = 0;
  /** Whether space came before the token. */
  spaced = false;
  private depth = 0;

  constructor(private readonly source: string) {}

  /** Moves to the next action's `{{`, or else to the end. Gives the text before it, trimmed as the action asks. */
  textBeforeAction(): string {
    const { source, end: at } = this;
    TRIMMED_AWAY.lastIndex = at;
    if (TRIMMED_AWAY.test(source)) {
      this.start = TRIMMED_AWAY.lastIndex;
      return "";
    }
    const open = source.indexOf("{{", at);
    const text = source.slice(at, (this.start = open < 0 ? source.length : open));
    if (open < 0 || !text || !this.trimsBefore()) return text;
    // JavaScript trims more kinds of space than Go.
    const trimmed = text.trimEnd();
    if (this.skip(SPACES, at + trimmed.length) === open) return trimmed;
    let end = open;
    while (end > at && isSpace(source.charCodeAt(end - 1))) end--;
    return source.slice(at, end);
  }

  /** From the `{{` up to the first `}}`, which may or may not close the action. Empty only at the end. */
  peekAction(): string {
    const { source, start } = this;
    return source.slice(start, Math.max(source.indexOf("}}", start), start) + 2);
  }

  /** Moves from the `{{` to the first token and gives true, or past a comment. */
  openAction(): boolean {
    this.end = this.start + (this.trimsBefore() ? 4 : 2);
    const isComment = this.source.startsWith("/*", this.end);
    if (isComment) this.skipComment();
    else this.next();
    return !isComment;
  }

  /** Moves to the next token. The current one must not be the action's close. */
  next(): void {
    const { source } = this;
    let at = this.end;
    let first = source.charCodeAt(at);
    while (isSpace(first)) first = source.charCodeAt(++at);
    this.spaced = at > this.end;
    this.start = at;
    if (first === DOT) this.readDotted();
    else if (first >= 0x61 && first <= 0x7a) this.readWord();
    else if ((first === CLOSE_BRACE || first === DASH) && this.close(at, this.spaced)) {
      if (this.depth > 0) this.fail("unclosed left paren");
    } else if (first === DOLLAR) this.readName("variable", this.wordEnd(at + 1));
    else if (first === QUOTE) this.readQuoted("string", STRING, "unterminated quoted string");
    else if (at === source.length) this.fail("unclosed action");
    else if (first === DASH || first === PLUS || isDigit(first)) this.readNumber();
    else if (first === BACKTICK) this.readRaw();
    else if (first === APOSTROPHE) this.readQuoted("character", CHARACTER, "unterminated character constant");
    else if (first > 0x40 && first !== 0x7c && this.wordEnd(at) > at) this.readWord();
    else this.readPunctuation(source.charAt(at));
  }

  /** Moves on to a close that is known to be there. */
  closeAt(at: number): void {
    const trims = this.source.charCodeAt(at) === DASH;
    this.kind = "close";
    this.text = "}}";
    this.start = at;
    this.end = trims ? this.skip(SPACES, at + 3) : at + 2;
  }

  /** Whether `=`, `:=` or a comma follows the current token. */
  startsDeclaration(): boolean {
    const at = this.skip(SPACES, this.end);
    return this.source[at] === "=" || this.source[at] === "," || this.source.startsWith(":=", at);
  }

  private take(kind: TokenKind, end: number): void {
    this.kind = kind;
    this.end = end;
    this.text = this.source.slice(this.start, end);
  }

  private fail(message: string): void {
    this.kind = "error";
    this.text = message;
  }

  private trimsBefore(): boolean {
    const { source, start } = this;
    return source.charCodeAt(start + 2) === DASH && isSpace(source.charCodeAt(start + 3));
  }

  private close(at: number, mayTrim: boolean): boolean {
    const closes = this.source.startsWith(mayTrim && this.source.charCodeAt(at) === DASH ? "-}}" : "}}", at);
    if (closes) this.closeAt(at);
    return closes;
  }

  private skipComment(): void {
    const start = this.end;
    const after = this.source.indexOf("*/", start + 2) + 2;
    if (after < 2) throw new ParseError("unclosed comment", start);
    const trims = isSpace(this.source.charCodeAt(after)) && this.source[after + 1] === "-";
    if (!this.close(trims ? after + 1 : after, trims))
      throw new ParseError("comment ends before closing delimiter", start);
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.source) ? pattern.lastIndex : from;
  }

  private wordEnd(from: number): number {
    const end = this.skip(ASCII_WORD, from);
    return this.source.charCodeAt(end) > 0x7f ? this.skip(WORD, end) : end;
  }

  private characterAt(at: number): string {
    return describeCharacter(String.fromCodePoint(this.source.codePointAt(at) ?? 0));
  }

  private readDotted(): void {
    const { source, start } = this;
    if (isDigit(source.charCodeAt(start + 1))) return this.readNumber();
    const end = Math.max(this.skip(ASCII_FIELDS, start), start + 1);
    this.readName("fields", source.charCodeAt(end) > 0x7f ? this.skip(WORD, end) : end);
    if (this.text === ".") this.kind = "dot";
  }

  private readWord(): void {
    this.readName("word", this.wordEnd(this.start));
    if (KEYWORDS.has(this.text)) this.kind = "keyword";
  }

  private readName(kind: TokenKind, end: number): void {
    const { source } = this;
    if (
      isSpace(source.charCodeAt(end)) ||
      ".,|:)(".includes(source.charAt(end)) ||
      source.startsWith("}}", end)
    )
      this.take(kind, end);
    else this.fail(`bad character ${this.characterAt(end)}`);
  }

  private readQuoted(kind: TokenKind, pattern: RegExp, unterminated: string): void {
    const end = this.skip(pattern, this.start);
    if (end > this.start) this.take(kind, end);
    else this.fail(unterminated);
  }

  private readRaw(): void {
    const end = this.source.indexOf("`", this.start + 1);
    if (end >= 0) this.take("string", end + 1);
    else this.fail("unterminated raw quoted string");
  }

  private readNumber(): void {
    const { source, start } = this;
    const signAt = (at: number): boolean => source[at] === "+" || source[at] === "-";
    let end = this.skip(UNSIGNED, signAt(start) ? start + 1 : start);
    const complex = signAt(end);
    if (complex) end = this.skip(UNSIGNED, end + 1);
    const runsOn = this.wordEnd(end) > end;
    if (!runsOn && (!complex || source[end - 1] === "i")) this.take("number", end);
    else this.fail(`bad number syntax: ${quote(source.slice(start, runsOn ? end + 1 : end))}`);
  }

  private readPunctuation(first: string): void {
    if (first === "(") this.depth++;
    if (first === ")" && --this.depth < 0) return this.fail("unexpected right paren");
    if (first === ":" && this.source[this.start + 1] !== "=") return this.fail("expected :=");
    if (first < " " || first > "~")
      return this.fail(`unrecognized character in action: ${this.characterAt(this.start)}`);
    this.take("punctuation", this.start + (first === ":" ? 2 : 1));
  }
}
