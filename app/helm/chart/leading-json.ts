import { unless } from "../../errors/unless.ts";
import { MAX_DEPTH, tooDeep } from "../../goyaml/error.ts";
import type { Json } from "../../json/value.ts";

const TOKEN = /\s*(?:"[^"\\]*(?:\\.[^"\\]*)*"|([[{])|([\]}])|[,:]|[\w.+-]+)/y;

/** The JSON value that starts at `from`, whatever follows it; undefined if there is none. */
export function readLeadingJson(text: string, from: number): { value: Json; end: number } | undefined {
  let depth = 0;
  TOKEN.lastIndex = from;
  do {
    const token = TOKEN.exec(text);
    if (!token) return undefined;
    depth += token[1] ? 1 : token[2] ? -1 : 0;
    if (depth > MAX_DEPTH) throw tooDeep();
  } while (depth > 0);
  const end = TOKEN.lastIndex;
  return unless(SyntaxError, () => ({ value: JSON.parse(text.slice(from, end)) as Json, end }));
}
