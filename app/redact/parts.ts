// Takes a message apart into the parts that it was built from.
import { isPublic, type Match, type Origin, type Phrases, strengthOf } from "./phrases.ts";
import { isFigure, type Token, tokensOf, wordCount } from "./tokens.ts";

export interface Part {
  text: string;
  origin: Origin;
}

/** All that a report's texts can have been built from. */
export interface Sources {
  phrases: Phrases;
  /** The phrases whose origin is `name`. */
  names: ReadonlySet<string>;
  /** Whether Stowage or the chart has the word. */
  isKnown(word: string): boolean;
  /** Whether a template may have cut the word out of one of the user's values. */
  isPiece(word: string): boolean;
}

/** What Stowage joins from single words and figures, so that no one string in its source shows it. */
const FORMS = [
  /\b(?:spec|metadata|status|Values)(?:[./]\w+|\[\d+\])+/, // a field's path
  /(?<=\bat ')(?:\/\w+)+/, // a value's path in a schema error
  /(?<![\w.])[\w.]+=(?:true|false)\b/, // a switch
  /^(?:helm|kubectl) \w+|(?<= )--[a-z-]+/, // a command or a flag
  /\.(?:ya?ml|tpl|txt|json)(?::\d+){1,2}/, // a line and a column
  /(?<![\d,])[\d,]+ [KM]iB\b|\btimeout=\d+s\b|\(\d+ vs\. \d+\)|\bfactor of (?:more than )?[\d.]+x/, // a measure
];
const JOINED = new RegExp(FORMS.map(({ source }) => source).join("|"), "g");

function joinedParts(text: string, tokens: Token[], { isKnown }: Sources): Match[] {
  const found: Match[] = [];
  let at = 0;
  const reach = (offset: number): number => {
    while ((tokens[at]?.start ?? Infinity) < offset) at++;
    return at;
  };
  for (let joined; (joined = JOINED.exec(text));) {
    const [first, end] = [reach(joined.index), reach(JOINED.lastIndex)];
    const span = tokens.slice(first, end);
    // Its form is as good as one more word.
    if (span.every((token) => token.kind === "glue" || isFigure(token) || isKnown(token.key)))
      found.push({
        origin: "prose",
        first,
        last: end - 1,
        strength: strengthOf("prose", wordCount(span) + 1),
      });
  }
  return found;
}

/** A value such as `-` or `/` is that value only where it stands alone. */
function isMereGlue({ first, last }: Match, tokens: Token[]): boolean {
  if (last - first > 1 || tokens.slice(first, last + 1).some(({ kind }) => kind !== "glue")) return false;
  const touches = (left?: Token, right?: Token): boolean =>
    left?.end === right?.start && [left, right].some((token) => token?.kind !== "glue");
  return touches(tokens[first - 1], tokens[first]) || touches(tokens[last], tokens[last + 1]);
}

/** For each token, the origin with the best claim to it, if any has one. */
function claimsOn(text: string, tokens: Token[], sources: Sources): (Origin | undefined)[] {
  const best = tokens.map((): Match | undefined => undefined);
  for (const match of [...sources.phrases.matches(tokens), ...joinedParts(text, tokens, sources)]) {
    if (isMereGlue(match, tokens)) continue;
    for (let at = match.first; at <= match.last; at++)
      if (match.strength > (best[at]?.strength ?? 0)) best[at] = match;
  }
  return best.map((match) => match?.origin);
}

/** A word that no whole text accounts for is public only if no private text has it, and a public one does. */
function originOfLoose({ kind, key }: Token, { phrases, isKnown, isPiece }: Sources): Origin {
  if (kind === "glue") return "prose";
  return phrases.holderOf(key) ?? (isKnown(key) && !isPiece(key) ? "chart" : "unknown");
}

/** The parts add up to `text`. Private ones reach over the spaces and loose punctuation between them. */
export function partsOf(text: string, sources: Sources): Part[] {
  const tokens = tokensOf(text);
  const claims = claimsOn(text, tokens, sources);
  const spans: { origin: Origin; start: number; end: number }[] = [];
  let open = false;
  for (const [index, token] of tokens.entries()) {
    const origin = claims[index] ?? originOfLoose(token, sources);
    const gap = text.slice(tokens[index - 1]?.end, token.start);
    const last = spans.at(-1);
    if (isPublic(origin)) {
      open &&= !gap && token.kind === "glue";
    } else if (last && open && (!gap || (gap === " " && last.end === token.start - 1))) {
      last.end = token.end;
    } else {
      spans.push({ origin, start: token.start, end: token.end });
      open = true;
    }
  }
  return partsAround(text, spans);
}

/** `spans` are the private parts of `text`, in order. */
export function partsAround(text: string, spans: { origin: Origin; start: number; end: number }[]): Part[] {
  const parts = spans.flatMap(({ origin, start, end }, index): Part[] => [
    { origin: "chart", text: text.slice(spans[index - 1]?.end, start) },
    { origin, text: text.slice(start, end) },
  ]);
  return [...parts, { origin: "chart", text: text.slice(spans.at(-1)?.end) }];
}
