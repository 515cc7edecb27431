// Loading re2js takes longer than most charts take to render, and most charts try a few plain patterns on short
// names. So a pattern that means the same to JavaScript runs on the platform's backtracking engine, for any text
// so short that even the worst backtracking is quick.

/** A part of a pattern, as JavaScript writes it. */
interface Piece {
  source: string;
  /** The fewest characters that it matches. */
  minLength: number;
  /** At most how many ways there are to match it at one place in a text of this length. */
  ways(length: number): number;
}

export interface NativePattern {
  /** Global, so set `lastIndex` before use. */
  regexp: RegExp;
  isQuickFor(text: string): boolean;
}

const MAX_STEPS = 20_000_000;
const MAX_PATTERN_LENGTH = 500;
const SPACE = String.raw`\t\n\f\r `;
/** One character that stands for itself, in a class or out of one. */
const LITERAL = String.raw`\\[!-/:-@[-\x60{-~tnfrv]|[^\\\ud800-\udfff]`;
const CLASS_ITEM = new RegExp(
  String.raw`\\([dDwWs])|(?![[\]])(${LITERAL})(?:-(?!\])(?!\[)(${LITERAL}))?`,
  "y",
);
const CHARACTER = new RegExp(String.raw`(?![*+?|)[]|\{\d)(?:${LITERAL})`, "y");
const REPEAT = /(?:([*+?])|\{([1-9]?\d)(?:(,)([1-9]?\d)?)?\})\??/y;
const ANCHORS: Record<string, string> = { "^": "^", $: "$", "\\A": "^", "\\z": "$", "\\b": "\\b" };
const CLASSES: Record<string, string> = { ".": "[^\\n]", "\\s": `[${SPACE}]`, "\\S": `[^${SPACE}]` };

class NotPlain extends Error {}

function literal(text: string): string {
  return /^\\[a-z]$/.test(text) ? text : `\\u{${text.charCodeAt(text.length - 1).toString(16)}}`;
}

const single = (source: string, minLength: number): Piece => ({ source, minLength, ways: () => 1 });

class Translator {
  private at = 0;
  private captures = 0;

  constructor(private readonly pattern: string) {}

  whole(): Piece {
    const piece = this.alternatives();
    if (this.at < this.pattern.length) throw new NotPlain();
    return piece;
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.pattern);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private need(token: RegExp): RegExpExecArray {
    const match = this.take(token);
    if (!match) throw new NotPlain();
    return match;
  }

  private alternatives(): Piece {
    const options = [this.sequence()];
    while (this.take(/\|/y)) options.push(this.sequence());
    return {
      source: options.map(({ source }) => source).join("|"),
      minLength: Math.min(...options.map(({ minLength }) => minLength)),
      ways: (length) => options.reduce((sum, option) => sum + option.ways(length), 0),
    };
  }

  private sequence(): Piece {
    const parts: Piece[] = [];
    while (!this.take(/(?=[|)]|$)/y)) parts.push(this.repeated());
    return {
      source: parts.map(({ source }) => source).join(""),
      minLength: parts.reduce((sum, { minLength }) => sum + minLength, 0),
      ways: (length) => parts.reduce((product, part) => product * part.ways(length), 1),
    };
  }

  private repeated(): Piece {
    const { at, captures } = this;
    const body = this.atom();
    const text = this.pattern.slice(at, this.at);
    const [repeat, sign, from, comma, to] = this.take(REPEAT) ?? [];
    if (repeat === undefined) return body;
    const min = sign ? Number(sign === "+") : Number(from);
    const max = sign === "?" ? 1 : sign || comma ? Number(to ?? Infinity) : min;
    const innerCaptures = this.captures - captures - Number(/^\((?!\?)/.test(text));
    // The engines differ on a turn that matches nothing, on what inner groups keep from an earlier turn, and on
    // how large nested counts may be.
    if (body.minLength === 0 || (max > 1 && innerCaptures > 0) || (!sign && /\{\d/.test(text)))
      throw new NotPlain();
    return {
      source: body.source + repeat,
      minLength: body.minLength * min,
      ways(length) {
        if (max === 1) return 1 - min + body.ways(length);
        const turns = Math.min(max, Math.floor(length / body.minLength));
        return (Math.max(turns - min, 0) + 1) * body.ways(length) ** Math.max(turns, 1);
      },
    };
  }

  private atom(): Piece {
    const [anchor] = this.take(/[$^]|\\[Azb]/y) ?? [];
    if (anchor) return single(ANCHORS[anchor] ?? anchor, 0);
    const [shorthand] = this.take(/\.|\\[dDwWsS]/y) ?? [];
    if (shorthand) return single(CLASSES[shorthand] ?? shorthand, 1);
    const [opening] = this.take(/\[\^?|\((?:\?:)?/y) ?? [];
    if (opening) return opening.startsWith("[") ? this.characterClass(opening) : this.group(opening);
    return single(literal(this.need(CHARACTER)[0]), 1);
  }

  private group(opening: string): Piece {
    if (opening === "(") this.captures++;
    const body = this.alternatives();
    this.need(/\)/y);
    return { ...body, source: `${opening}${body.source})` };
  }

  private characterClass(opening: string): Piece {
    let source = opening;
    do {
      const [item, shorthand, from = "", to] = this.need(CLASS_ITEM);
      if (shorthand) source += shorthand === "s" ? SPACE : item;
      else source += to === undefined ? literal(from) : `${literal(from)}-${literal(to)}`;
      // To Go, `a-\d` is a broken range.
      if (!shorthand && to === undefined && this.take(/-(?!\])/y)) throw new NotPlain();
    } while (!this.take(/\]/y));
    return single(`${source}]`, 1);
  }
}

/** Undefined for a pattern that needs the real thing, which includes every invalid one. */
export function translatePattern(pattern: string): NativePattern | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  try {
    const { source, ways } = new Translator(pattern).whole();
    let longestQuick = -1;
    return {
      regexp: new RegExp(source, "gu"),
      // From each start, each way reads at most the whole text; fixed characters alone read only their own.
      isQuickFor({ length }) {
        if (length <= longestQuick) return true;
        const count = ways(length);
        if (count === 1 || (length + 1) * count * (length + pattern.length) <= MAX_STEPS)
          longestQuick = length;
        return length <= longestQuick;
      },
    };
  } catch (error) {
    if (error instanceof NotPlain || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
