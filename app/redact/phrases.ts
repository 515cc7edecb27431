import { COUNT, isFigure, type Token, tokensOf, wordCount } from "./tokens.ts";

/**
 * Where a part of a text comes from. A `name` is one that the report gives in any case, such as the chart's or an
 * object's. Where two origins have the very same words, the later one here is taken.
 */
const ORIGINS = ["unknown", "prose", "chart", "cluster", "secret", "name", "value"] as const;

export type Origin = (typeof ORIGINS)[number];

export function isPublic(origin: Origin): boolean {
  return origin === "prose" || origin === "chart" || origin === "name";
}

/** The tokens from `first` to `last` are a text that has this origin. */
export interface Match {
  origin: Origin;
  first: number;
  last: number;
  /** The more words an origin accounts for, the better its claim. */
  strength: number;
}

export function strengthOf(origin: Origin, words: number): number {
  return words * ORIGINS.length + ORIGINS.indexOf(origin);
}

interface Node {
  next?: Map<string, Node>;
  claim?: Pick<Match, "origin" | "strength">;
}

/** A longer text is held in pieces of this many tokens, so that matching takes linear time. */
const LONGEST = 24;

/** Texts of known origin, in a tree of their tokens. */
export class Phrases {
  private readonly root: Node = {};
  private readonly wanted: ReadonlySet<string>;

  /** A text with a token that is not in `wanted` will not be met, and is not kept. */
  constructor(wanted: ReadonlySet<string>) {
    this.wanted = wanted;
  }

  /** A message may hold any line of a text without the others. */
  add(origin: Origin, texts: Iterable<string>): void {
    for (const text of texts)
      for (const tokens of text.split("\n").flatMap(spellingsOf).map(tokensOf)) {
        if (!this.proves(origin, tokens)) continue;
        for (let end = LONGEST; end < tokens.length; end += LONGEST)
          this.insert(origin, tokens.slice(end - LONGEST, end));
        this.insert(origin, tokens.slice(-LONGEST));
      }
  }

  /** Every text that occurs among `tokens`. */
  matches(tokens: Token[]): Match[] {
    const found: Match[] = [];
    const follow = ({ next, claim }: Node, first: number, at: number): void => {
      if (claim) found.push({ origin: claim.origin, strength: claim.strength, first, last: at - 1 });
      const token = tokens[at];
      if (!token || !next) return;
      const [same, figure] = [next.get(token.key), next.get(COUNT)];
      if (same) follow(same, first, at + 1);
      if (figure && figure !== same && isFigure(token)) follow(figure, first, at + 1);
    };
    for (let first = 0; first < tokens.length; first++) follow(this.root, first, first);
    return found;
  }

  /** A lone word or bare punctuation in prose or a chart says nothing of where its like in a message came from. */
  private proves(origin: Origin, tokens: Token[]): boolean {
    if (origin !== "prose" && origin !== "chart") return tokens.length > 0;
    return tokens.length > 1 && tokens.some(({ key }) => /\p{L}/u.test(key));
  }

  private insert(origin: Origin, tokens: Token[]): void {
    if (!tokens.every(({ key }) => key === COUNT || this.wanted.has(key))) return;
    let node = this.root;
    for (const { key } of tokens) {
      const next = node.next?.get(key) ?? {};
      (node.next ??= new Map()).set(key, next);
      node = next;
    }
    const strength = strengthOf(origin, wordCount(tokens));
    if (strength > (node.claim?.strength ?? 0)) node.claim = { origin, strength };
  }
}

/** A backslash at the end joins the quote that closes it. */
function spellingsOf(line: string): string[] {
  return line.endsWith("\\") ? [line, `${line}"`, `${line}'`] : [line];
}
