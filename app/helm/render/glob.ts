// The patterns of `.Files.Glob`: `*`, `**`, `?`, `[a-z]`, `[!abc]` and `{a,b}`.

type Part = { accepts(character: string): boolean; repeats: boolean } | { alternatives: Part[][] };

class BadPattern extends Error {}

/** A pattern that cannot be read matches everything, as in Helm. */
export function globMatcher(pattern: string): (name: string) => boolean {
  // Helm's matcher lets these two ends overlap, so `a/**/b` takes `a/b`.
  const [, prefix, suffix] = /^([^*?[{\\]+)\*\*([^*?[{\\]+)$/.exec(pattern) ?? [];
  if (prefix && suffix) return (name) => name.startsWith(prefix) && name.endsWith(suffix);
  try {
    const parts = readSequence(Array.from(pattern).reverse(), false);
    return (name) => {
      const characters = Array.from(name);
      return advance(parts, characters, [0]).includes(characters.length);
    };
  } catch (error) {
    if (error instanceof BadPattern) return () => true;
    throw error;
  }
}

/** The positions that `parts` can reach from `starts`. All are followed at once, so nothing backtracks. */
function advance(parts: Part[], name: string[], starts: number[]): number[] {
  return parts.reduce((positions, part) => {
    if ("alternatives" in part)
      return [...new Set(part.alternatives.flatMap((alternative) => advance(alternative, name, positions)))];
    const passes = (at: number): boolean => at < name.length && part.accepts(name[at] ?? "");
    if (!part.repeats) return positions.filter(passes).map((at) => at + 1);
    const reached = new Set(positions);
    for (const at of reached) if (passes(at)) reached.add(at + 1);
    return [...reached];
  }, starts);
}

/** `rest` holds the unread characters, last first. */
function readSequence(rest: string[], inBraces: boolean): Part[] {
  const parts: Part[] = [];
  while (rest.length > 0 && !(inBraces && (rest.at(-1) === "," || rest.at(-1) === "}"))) {
    const first = rest.pop();
    if (first === "{") parts.push(readAlternatives(rest));
    else if (first === "[") parts.push({ accepts: readClass(rest), repeats: false });
    else if (first === "*" && accept(rest, "*")) parts.push({ accepts: () => true, repeats: true });
    else if (first === "*" || first === "?")
      parts.push({ accepts: (character) => character !== "/", repeats: first === "*" });
    else {
      const literal = first === "\\" ? rest.pop() : first;
      if (literal) parts.push({ accepts: (character) => character === literal, repeats: false });
    }
  }
  return parts;
}

function accept(rest: string[], character: string): boolean {
  return rest.at(-1) === character && rest.pop() !== undefined;
}

function readAlternatives(rest: string[]): Part {
  const alternatives = [readSequence(rest, true)];
  while (rest.pop() === ",") alternatives.push(readSequence(rest, true));
  return { alternatives };
}

/** Either one range or a list of characters; never both. */
function readClass(rest: string[]): (character: string) => boolean {
  const negated = accept(rest, "!");
  if (rest.at(-2) === "-") {
    const [close, high = "", , low = ""] = rest.splice(-4);
    if (close !== "]" || low === "" || high < low) throw new BadPattern();
    return (character) => (character >= low && character <= high) !== negated;
  }
  const listed = new Set<string | undefined>();
  while (rest.length > 0 && rest.at(-1) !== "]") {
    accept(rest, "\\");
    listed.add(rest.pop());
  }
  if (!accept(rest, "]") || listed.size === 0) throw new BadPattern();
  return (character) => listed.has(character) !== negated;
}
