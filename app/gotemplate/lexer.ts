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
const ASCII_WORD = /\w*/y;
const ASCII_FIELDS = /(?:\.[A-Za-z_]\w*)*/y;
const WORD = /[\p{L}\p{Nd}_]*/uy;
const UNSIGNED =
  /(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][+-]?[\d_]*)?|0[oO][0-7_]*(?:\.[0-7_]*)?|0[bB][01_]*(?:\.[01_]*)?|[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?[\d_]*)?)i?/y;
const STRING = /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"/y;
const CHARACTER = /'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*'/y;

function isSpace(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\t" || character === "\r";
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

  /** Reads to the next action's first token. Gives the text before it, trimmed as the action asks. */
  openAction(): { text: string; at: number; before: "action" | "comment" | "end" } {
    const { source, end: at } = this;
    const open = source.indexOf("{{", at);
    if (open < 0) {
      this.start = this.end = source.length;
      return { text: source.slice(at), at, before: "end" };
    }
    const trims = source[open + 2] === "-" && isSpace(source[open + 3]);
    let textEnd = open;
    if (trims) while (textEnd > at && isSpace(source[textEnd - 1])) textEnd--;
    this.end = open + (trims ? 4 : 2);
    const comment = source.startsWith("/*", this.end);
    if (comment) this.skipComment();
    else this.next();
    return { text: source.slice(at, textEnd), at, before: comment ? "comment" : "action" };
  }

  /** Moves to the next token. The current one must not be the action's close. */
  next(): void {
    const { source } = this;
    let at = this.end;
    while (isSpace(source[at])) at++;
    this.spaced = at > this.end;
    this.start = at;
    const first = source[at];
    if (first === ".") this.readDotted();
    else if ((first === "}" || first === "-") && this.close(at, this.spaced)) {
      if (this.depth > 0) this.fail("unclosed left paren");
    } else if (first === "$") this.readName("variable", at + 1);
    else if (first === '"') this.readQuoted("string", STRING, "unterminated quoted string");
    else if (first === undefined) this.fail("unclosed action");
    else if ((first >= "a" && first <= "z") || this.startsWord(first)) this.readWord();
    else if (first === "-" || first === "+" || (first >= "0" && first <= "9")) this.readNumber();
    else if (first === "`") this.readRaw();
    else if (first === "'") this.readQuoted("character", CHARACTER, "unterminated character constant");
    else this.readPunctuation(first);
  }

  /** From the current token up to the first `}}`, which may or may not close the action. */
  restOfAction(): string {
    return this.source.slice(this.start, this.source.indexOf("}}", this.start) + 2);
  }

  /** Moves on to a close that is known to be there. */
  closeAt(at: number): void {
    this.start = at;
    this.depth = 0;
    this.close(at, true);
  }

  /** Whether `=`, `:=` or a comma follows the current token. */
  startsDeclaration(): boolean {
    let at = this.end;
    while (isSpace(this.source[at])) at++;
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

  private close(at: number, mayTrim: boolean): boolean {
    const { source } = this;
    const trims = mayTrim && source[at] === "-";
    if (!source.startsWith("}}", trims ? at + 1 : at)) return false;
    this.kind = "close";
    this.text = "}}";
    this.end = at + (trims ? 3 : 2);
    if (trims) while (isSpace(source[this.end])) this.end++;
    return true;
  }

  private skipComment(): void {
    const start = this.end;
    const after = this.source.indexOf("*/", start + 2) + 2;
    if (after < 2) throw new ParseError("unclosed comment", start);
    const trims = isSpace(this.source[after]) && this.source[after + 1] === "-";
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

  private startsWord(first: string): boolean {
    return first > "9" && this.wordEnd(this.start) > this.start;
  }

  private characterAt(at: number): string {
    return describeCharacter(String.fromCodePoint(this.source.codePointAt(at) ?? 0));
  }

  private readDotted(): void {
    const second = this.source.charAt(this.start + 1);
    if (second >= "0" && second <= "9") return this.readNumber();
    this.readName("fields", Math.max(this.skip(ASCII_FIELDS, this.start), this.start + 1));
    if (this.text === ".") this.kind = "dot";
  }

  private readWord(): void {
    this.readName("word", this.start);
    if (KEYWORDS.has(this.text)) this.kind = "keyword";
  }

  private readName(kind: TokenKind, from: number): void {
    const end = this.wordEnd(from);
    if (" .,|:)(\n\t\r".includes(this.source.charAt(end)) || this.source.startsWith("}}", end))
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
