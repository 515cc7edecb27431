import type { RE2JS } from "re2js";
import { getOrInsert } from "../collections/get-or-insert.ts";
import { GoError, onDemand } from "../gotemplate/functions.ts";

export interface Match {
  start: number;
  end: number;
  /** By number or name; "" for one that took no part, or does not exist. */
  group(which: number | string): string;
}

/** The first match that starts at `from` or later. */
type Search = (from: number) => Match | undefined;

const MAX_CACHED = 500;
const re2js = onDemand(() => import("re2js"));
const cache = new Map<string, RE2JS>();

/** Throws GoError for an invalid pattern, and NotLoaded until re2js is there. */
export function compiledRegex(pattern: string): RE2JS {
  if (cache.size >= MAX_CACHED) cache.clear();
  return getOrInsert(cache, pattern, () => compileRe2(pattern));
}

function search(pattern: string, text: string): Search {
  const compiled = compiledRegex(pattern);
  const matcher = compiled.matcher(text);
  const names: Record<string, number> = compiled.namedGroups();
  function group(which: number | string): string {
    const exists = typeof which === "number" ? which <= compiled.groupCount() : Object.hasOwn(names, which);
    return (exists && matcher.group(which)) || "";
  }
  return (from) => (matcher.find(from) ? { start: matcher.start(), end: matcher.end(), group } : undefined);
}

function compileRe2(pattern: string): RE2JS {
  const { RE2JS, RE2JSException } = re2js();
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw error instanceof RE2JSException ? new GoError(error.message) : error;
  }
}

export function firstMatch(pattern: string, text: string): Match | undefined {
  return search(pattern, text)(0);
}

/** As Go finds them: an empty match right after another does not count. Read a match's groups before the next. */
export function* allMatches(pattern: string, text: string): Generator<Match> {
  const find = search(pattern, text);
  let previousEnd = -1;
  for (let from = 0; from <= text.length;) {
    const match = find(from);
    if (!match) return;
    if (match.end > previousEnd) yield match;
    previousEnd = match.end;
    const next = text.codePointAt(match.end) ?? 0;
    from = match.end > match.start ? match.end : match.end + (next > 0xffff ? 2 : 1);
  }
}
