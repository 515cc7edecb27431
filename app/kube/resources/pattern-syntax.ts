// The constructs of other dialects that Go's regular expressions lack. Finding these takes no regular
// expression engine, which would cost more to load than all the rest of a CRD's validation.

const TOKEN =
  /\\Q[^]*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[^]?|\[\^?\]?(?:\[:\^?\w+:\]|\\[^]|[^\]\\])*\]?|\(\?(?:P?<\w+>|[imsU-]*[:)]|<[^]*|[^]?)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]/g;
const REPEAT = /^(?:[*+?]|\{(\d+)(?:,(\d*))?\})/;
const MOST_REPEATS = 1000;

const errors = new Map<string, string | undefined>();

/** Why Go cannot compile a pattern, if it is for one of the usual reasons. */
export function patternError(pattern: string): string | undefined {
  if (!errors.has(pattern)) errors.set(pattern, findError(pattern));
  const error = errors.get(pattern);
  return error && `error parsing regexp: ${error}`;
}

function findError(pattern: string): string | undefined {
  let depth = 0;
  let previous = "(";
  for (const token of pattern.match(TOKEN) ?? []) {
    const error = tokenError(token, previous);
    if (error) return error;
    if (opensGroup(token)) depth++;
    if (token === ")" && --depth < 0) return `unexpected ): \`${pattern}\``;
    previous = token;
  }
  return depth > 0 ? `missing closing ): \`${pattern}\`` : undefined;
}

function opensGroup(token: string): boolean {
  return token.startsWith("(") && !token.endsWith(")");
}

function tokenError(token: string, previous: string): string | undefined {
  if (token.startsWith("\\")) return escapeError(token, "AbBzQ");
  if (token.startsWith("[")) return classError(token);
  if (token.startsWith("(?") && !/^\(\?(?:P?<\w+>|[imsU-]*[:)])$/.test(token))
    return `${token.startsWith("(?<") ? "invalid named capture" : "invalid or unsupported Perl syntax"}: \`${token}\``;
  const repeat = REPEAT.exec(token);
  if (!repeat) return undefined;
  const [least, most] = [Number(repeat[1] ?? 0), Number(repeat[2] || (repeat[1] ?? 0))];
  if (most > MOST_REPEATS || least > most) return `invalid repeat count: \`${token}\``;
  if (REPEAT.test(previous)) return `invalid nested repetition operator: \`${previous}${token}\``;
  return previous === "|" || opensGroup(previous)
    ? `missing argument to repetition operator: \`${token}\``
    : undefined;
}

function escapeError(token: string, alsoAllowed: string): string | undefined {
  const letter = token[1];
  if (letter === undefined) return "trailing backslash at end of expression: ``";
  const known = !/[a-zA-Z1-9]/.test(letter) || `afnrtvxdDsSwWpP${alsoAllowed}`.includes(letter);
  return known ? undefined : `invalid escape sequence: \`${token}\``;
}

function classError(token: string): string | undefined {
  if (!/^\[\^?(?:\\[^]|[^\\])+\]$/.test(token)) return `missing closing ]: \`${token}\``;
  for (const [item, low, high] of token
    .slice(token[1] === "^" ? 2 : 1, -1)
    .matchAll(
      /\[:\^?\w+:\]|\\[pP](?:\{[^}]*\}|.)|\\[dDsSwW]|(\\x\{\w*\}|\\x..|\\[0-7]{2,3}|\\[^]|[^])(?:-(\\x\{\w*\}|\\x..|\\[0-7]{2,3}|\\[^]|[^]))?/gu,
    )) {
    if (low === undefined) continue;
    const escaped = [low, high].find((end) => end?.length === 2 && end[0] === "\\" && escapeError(end, ""));
    if (escaped) return escapeError(escaped, "");
    if (high !== undefined && /^\\[dDsSwW]$/.test(high)) return `invalid escape sequence: \`${high}\``;
    if (low.length === 1 && high?.length === 1 && low > high)
      return `invalid character class range: \`${item}\``;
  }
  return undefined;
}
