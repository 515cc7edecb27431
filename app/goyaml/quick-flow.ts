// The quick reader's `[…]` and `{…}`.
import type { Json, JsonObject } from "../json/value.ts";
import { setField } from "./build.ts";
import { COLON, NEWLINE, SPACE, ScalarReader, UNUSUAL, jsonScalar } from "./quick-scalars.ts";
import { resolvePlain } from "./scalars.ts";

const FLOW_GAP = /[ \n]*(?:(?<=[ \n])#.*[ \n]*)*/y;
const FLOW_PLAIN = /[^\n\t:#?,[\]{}]*(?::(?![\s,[\]{}])[^\n\t:#?,[\]{}]*)*/y;
export const MAX_DEPTH = 200;
/** go-yaml looks no further than 1,024 characters for a key's colon. */
export const MAX_KEY = 1000;

export const DASH = 0x2d;
const COMMA = 0x2c;
export const DOUBLE_QUOTE = 0x22;
export const SINGLE_QUOTE = 0x27;
export const OPEN_LIST = 0x5b;
export const OPEN_MAP = 0x7b;

export class FlowReader extends ScalarReader {
  /** A quoted scalar, a `[…]` or `{…}`, or a word inside one. It ends directly after the node. */
  protected flow(depth: number): Json {
    const char = this.text.charCodeAt(this.at);
    if (char === DOUBLE_QUOTE || char === SINGLE_QUOTE) return this.quoted(char);
    if (char !== OPEN_LIST && char !== OPEN_MAP) return jsonScalar(this.flowWord());
    if (depth > MAX_DEPTH) throw UNUSUAL;
    const collection: Json[] | JsonObject = char === OPEN_LIST ? [] : {};
    // In ASCII each closing bracket is two after its opening one.
    const close = char + 2;
    this.at++;
    while (this.flowNext() !== close) {
      if (Array.isArray(collection)) collection.push(this.flow(depth + 1));
      else setField(collection, this.flowKey(), this.flow(depth + 1));
      const next = this.flowNext();
      if (next === COMMA) this.at++;
      else if (next !== close) throw UNUSUAL;
    }
    this.at++;
    return collection;
  }

  private flowNext(): number {
    this.at = this.endOf(FLOW_GAP, this.at);
    const char = this.text.charCodeAt(this.at);
    const mayBeMarker = (char === DASH || char === 0x2e) && this.text.charCodeAt(this.at - 1) === NEWLINE;
    if (mayBeMarker || this.at >= this.text.length) throw UNUSUAL;
    return char;
  }

  private flowWord(): string {
    if (!this.startsPlain(this.text.charCodeAt(this.at))) throw UNUSUAL;
    const end = this.endOf(FLOW_PLAIN, this.at);
    const word = this.trimmed(end);
    if (word === "-") throw UNUSUAL;
    this.at = end;
    return word;
  }

  private flowKey(): string {
    const { text, at } = this;
    const first = text.charCodeAt(at);
    const isQuoted = first === DOUBLE_QUOTE || first === SINGLE_QUOTE;
    const key = isQuoted ? this.quoted(first) : plainKey(this.flowWord());
    const written = text.slice(at, this.at);
    if (text.charCodeAt(this.at++) !== COLON || written.length > MAX_KEY || written.includes("\n"))
      throw UNUSUAL;
    if (!isQuoted && text.charCodeAt(this.at) > SPACE) throw UNUSUAL;
    this.flowNext();
    return key;
  }
}

export function plainKey(text: string): string {
  const key = resolvePlain(text);
  if (typeof key === "string" && key !== "<<") return key;
  if (
    typeof key === "boolean" ||
    (typeof key === "number" && /^\d{1,15}$/.test(text) && !text.startsWith("0"))
  )
    return String(key);
  throw UNUSUAL;
}
