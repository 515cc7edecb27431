// A reader for YAML as generators and templates write it, many times quicker than a general parser on large CRDs.
// It judges nothing: at anchors, tags, tabs and every fault it gives up, and the general parser starts over.
import type { Json, JsonObject } from "../json/value.ts";
import { setField } from "./build.ts";
import {
  DASH,
  DOUBLE_QUOTE,
  FlowReader,
  MAX_DEPTH,
  MAX_KEY,
  OPEN_LIST,
  OPEN_MAP,
  SINGLE_QUOTE,
  plainKey,
} from "./quick-flow.ts";
import { COLON, HASH, NEWLINE, SPACE, UNUSUAL } from "./quick-scalars.ts";
import { resolvePlain } from "./scalars.ts";
import {
  SEEN_FROM_DEPTH,
  SEEN_FROM_LENGTH,
  blocksUnder,
  keepBlock,
  makeRoomFor,
  type Block,
} from "./seen-blocks.ts";

const UNUSUAL_CHARACTER = /[^\t\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
const DOCUMENT_START = /---(?: +(?:#.*)?)?\n/y;
/** The usual key. If no more than words follow on its line, those too, and the indent of the content on the next. */
const USUAL_ENTRY =
  /([A-Za-z][\w./-]{0,200}):(?=[ \n])(?:(?: ([A-Za-z][^\n\t:#]*)(?<! ))?\n( *)(?=[A-Za-z]|(?<= )[^ \n#]))?/y;

/** By how they are written. V8 sets a property much faster by a string that has been a key before. */
const keys = new Map<string, string>();
const MAX_KEYS = 10_000;

function knownKey(written: string): string {
  let key = keys.get(written);
  if (key !== undefined) return key;
  if (keys.size === MAX_KEYS) keys.clear();
  keys.set(written, (key = plainKey(written)));
  return key;
}

/** The first document, or undefined if the text is not of the simple kind. */
export function readQuickly(text: string): Json | undefined {
  if (text.includes("\r")) text = text.replaceAll("\r\n", "\n");
  makeRoomFor(text);
  try {
    return new QuickReader(text).document();
  } catch (error) {
    // A pattern runs out of stack on a scalar with millions of escapes.
    if (error === UNUSUAL || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Each method starts at its node's first character, and ends at the next content after it. */
class QuickReader extends FlowReader {
  /** What `key` saw of the entry whose key it took last. */
  private entry: RegExpExecArray | null = null;
  /** Up to here the characters are known to be usual ones. A repeated block needs no second look. */
  private checkedTo = 0;

  document(): Json {
    this.nextContent(0);
    const afterStart = this.indent < 0 ? this.endOf(DOCUMENT_START, this.at) : 0;
    if (afterStart) this.nextContent(afterStart);
    const isEmpty = this.at >= this.text.length;
    const root = isEmpty ? null : this.node(-1, 0);
    if (this.indent >= 0) throw UNUSUAL;
    this.checkCharacters(this.text.length);
    return root;
  }

  private checkCharacters(end: number): void {
    if (end <= this.checkedTo) return;
    if (UNUSUAL_CHARACTER.test(this.text.slice(this.checkedTo, end))) throw UNUSUAL;
    this.checkedTo = end;
  }

  private node(parent: number, depth: number): Json {
    if (depth > MAX_DEPTH || this.indent < 0) throw UNUSUAL;
    if (this.atDash()) return this.sequence(depth);
    const key = this.key();
    if (key !== undefined) return this.mapping(key, depth);
    if (parent < 0 && !this.atFlow()) throw UNUSUAL;
    return this.value(parent, depth);
  }

  private atDash(): boolean {
    const { text, at } = this;
    return (
      text.charCodeAt(at) === DASH &&
      (text.charCodeAt(at + 1) === SPACE || text.charCodeAt(at + 1) === NEWLINE)
    );
  }

  private atFlow(): boolean {
    const char = this.text.charCodeAt(this.at);
    return char === OPEN_LIST || char === OPEN_MAP;
  }

  /** Takes a key and its colon if they come next, and otherwise stays. */
  private key(): string | undefined {
    const { text, at } = this;
    USUAL_ENTRY.lastIndex = at;
    const usual = (this.entry = USUAL_ENTRY.exec(text))?.[1];
    if (usual !== undefined) {
      this.at = at + usual.length + 1;
      return knownKey(usual);
    }
    const first = text.charCodeAt(at);
    const isQuoted = first === DOUBLE_QUOTE || first === SINGLE_QUOTE;
    if (!isQuoted && !this.startsPlain(first)) return undefined;
    const quoted = isQuoted ? this.quoted(first) : "";
    const end = isQuoted ? this.at : this.plainEnd();
    this.at = at;
    if (text.charCodeAt(end) !== COLON) return undefined;
    const next = text.charCodeAt(end + 1);
    if ((next !== SPACE && next !== NEWLINE) || end - at > MAX_KEY) throw UNUSUAL;
    if (isQuoted && text.indexOf("\n", at) < end) throw UNUSUAL;
    const key = isQuoted ? quoted : knownKey(this.trimmed(end));
    this.at = end + 1;
    return key;
  }

  /** The block on the lines below a key. */
  private nested(key: string, parent: number, depth: number): Json {
    if (depth < SEEN_FROM_DEPTH) return this.node(parent, depth);
    const start = this.at - this.indent;
    const seen = blocksUnder(key, depth)?.find((block) => block.parent === parent && this.takes(block));
    if (seen) {
      this.checkCharacters(start);
      this.checkedTo = start + seen.text.length;
      return seen.value;
    }
    const value = this.node(parent, depth);
    if (this.at - start > SEEN_FROM_LENGTH && this.indent >= 0) {
      this.checkCharacters(this.at);
      keepBlock(key, depth, { text: this.text.slice(start, this.at - this.indent), parent, value });
    }
    return value;
  }

  /** Moves past the block if exactly that comes next. */
  private takes(block: Block): boolean {
    const { text, at, indent } = this;
    const end = at - indent + block.text.length;
    if (text.charCodeAt(end - 1) !== NEWLINE || text.slice(at - indent, end) !== block.text) return false;
    this.nextContent(end);
    // Even a blank line or a comment that follows could belong to a block scalar at its end.
    if (this.indent >= 0 && this.indent <= block.parent && this.at - this.indent === end) return true;
    this.at = at;
    this.indent = indent;
    return false;
  }

  private mapping(firstKey: string, depth: number): JsonObject {
    const { indent } = this;
    const object: JsonObject = {};
    for (let key: string | undefined = firstKey; key !== undefined; key = this.key()) {
      let value: Json = null;
      const words = this.restOfUsualLine(indent);
      if (words) value = resolvePlain(words) as Json;
      else if (words === undefined && this.valueOnLine()) value = this.value(indent, depth);
      else if (this.indent > indent) value = this.nested(key, indent, depth + 1);
      else if (this.indent === indent && this.atDash()) value = this.sequence(depth + 1);
      setField(object, key, value);
      if (this.indent < indent) return object;
      if (this.indent > indent) break;
    }
    throw UNUSUAL;
  }

  /** Moves on to the next line if `key` saw all of this one, and gives the words on it: "" for none. */
  private restOfUsualLine(parent: number): string | undefined {
    const { entry } = this;
    const indent = entry?.[3]?.length;
    if (!entry || indent === undefined || (entry[2] !== undefined && indent > parent)) return undefined;
    this.at = entry.index + entry[0].length;
    this.indent = indent;
    return entry[2] ?? "";
  }

  private sequence(depth: number): Json[] {
    const { indent } = this;
    const items: Json[] = [];
    do {
      const dash = this.at++;
      if (this.valueOnLine()) this.indent += this.at - dash;
      items.push(this.indent > indent ? this.node(indent, depth + 1) : null);
    } while (this.indent === indent && this.atDash());
    if (this.indent > indent) throw UNUSUAL;
    return items;
  }

  /** After a colon or a dash, moves on to the next content, and tells whether that is on the same line. */
  private valueOnLine(): boolean {
    const { text } = this;
    let { at } = this;
    while (text.charCodeAt(at) === SPACE) at++;
    const char = text.charCodeAt(at);
    const isOnLine = char !== NEWLINE && char !== HASH;
    if (isOnLine) this.at = at;
    else this.nextContent(text.indexOf("\n", at) + 1);
    return isOnLine;
  }

  private value(parent: number, depth: number): Json {
    const char = this.text.charCodeAt(this.at);
    if (char === 0x7c || char === 0x3e) return this.block(parent);
    if (this.startsPlain(char)) return this.plain(parent);
    const value = this.flow(depth);
    this.finishLine();
    return value;
  }
}
