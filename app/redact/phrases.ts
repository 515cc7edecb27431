import { COUNT, isFigure, type Token, wordCount } from "./tokens.ts";

/** Where a part of a text comes from. Where two origins have the very same words, the later one is taken. */
const ORIGINS = [
  "unknown",
  "prose",
  "chart",
  "cluster",
  "private", // file names and rendered Secrets, which may well repeat a name
  "name", // given in any case: the chart's, the release's or an object's
  "secret",
  "value",
] as const;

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
  private readonly holders = new Map<string, Origin>();

  /** A text with a token that is not in `wanted` will not be met, and is not kept. */
  constructor(private readonly wanted: ReadonlySet<string>) {}

  add(origin: Origin, lines: Iterable<Token[]>): void {
    for (const tokens of lines) if (proves(origin, tokens)) this.insertInPieces(origin, tokens);
  }

  /** Adds private texts, and each of their words: a template can cut a text up. Gives those words. */
  addWithWords(origin: Origin, lines: Iterable<Token[]>): Set<string> {
    const words = new Set<string>();
    for (const tokens of lines) {
      for (const { kind, key } of tokens) if (kind !== "glue") words.add(key);
      this.add(origin, [tokens]);
    }
    for (const word of words) if (this.wanted.has(word)) this.holders.set(word, origin);
    return words;
  }

  /** The private origin that has the word, if any. */
  holderOf(word: string): Origin | undefined {
    return this.holders.get(word);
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

  private insertInPieces(origin: Origin, tokens: Token[]): void {
    for (let end = LONGEST; end < tokens.length; end += LONGEST)
      this.insert(origin, tokens.slice(end - LONGEST, end));
    this.insert(origin, tokens.length > LONGEST ? tokens.slice(-LONGEST) : tokens);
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

/** A lone word or bare punctuation in prose or a chart says nothing of where its like in a message came from. */
function proves(origin: Origin, tokens: Token[]): boolean {
  if (origin !== "prose" && origin !== "chart") return tokens.length > 0;
  return tokens.length > 1 && tokens.some(({ key }) => /[a-z]/.test(key));
}
