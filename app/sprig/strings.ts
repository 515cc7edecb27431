import { byteLength, compareStrings, sliceBytes, toValidUtf8 } from "../gotemplate/bytes.ts";
import { formatValue } from "../gotemplate/fmt.ts";
import { fn, GoError, type Environment, type FunctionTable } from "../gotemplate/functions.ts";
import { quote } from "../gotemplate/strconv.ts";
import { isList, STRING_MAP, STRING_SLICE, typed, type GoMap, type Value } from "../gotemplate/value.ts";
import { binaryOf, textOfBinary } from "./binary.ts";
import { toText } from "./cast.ts";

const SPACE = /\p{White_Space}/u;

export function stringList(items: string[]): string[] {
  return typed(STRING_SLICE, items);
}

function notNil(values: Value[]): Value[] {
  return values.filter((value) => value !== null);
}

function trimSpace(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function trimAll(cutset: string, text: string): string {
  const cut = new Set(toValidUtf8(cutset));
  const characters = Array.from(text);
  const stays = (character: string): boolean => !cut.has(toValidUtf8(character));
  return characters.slice(characters.findIndex(stays), characters.findLastIndex(stays) + 1).join("");
}

function trunc(count: number, text: string): string {
  return count < 0 ? sliceBytes(text, count) : sliceBytes(text, 0, count);
}

function substr(start: number, end: number, text: string): string {
  const length = byteLength(text);
  const outOfRange = (bounds: string): GoError =>
    new GoError(`runtime error: slice bounds out of range ${bounds}`);
  if (start < 0 && end < 0) throw outOfRange(`[:${end}]`);
  if (start < 0 && end > length) throw outOfRange(`[:${end}] with length ${length}`);
  const stop = end < 0 || end > length ? length : end;
  if (start > stop) throw outOfRange(`[${start}:${stop}]`);
  return sliceBytes(text, Math.max(start, 0), stop);
}

function repeat(count: number, text: string, { limiter }: Environment): string {
  if (count < 0) throw new GoError("strings: negative Repeat count");
  limiter.text(count * text.length);
  return text.repeat(count);
}

function join(parts: string[], separator: string, { limiter }: Environment): string {
  limiter.text(parts.reduce((sum, part) => sum + part.length + separator.length, 0));
  return parts.join(separator);
}

function replace(old: string, replacement: string, text: string, env: Environment): string {
  if (old === "") return join(["", ...text, ""], replacement, env);
  return text.includes(old) ? join(text.split(old), replacement, env) : text;
}

function indent(width: number, text: string, env: Environment): string {
  const pad = repeat(width, " ", env);
  return pad + replace("\n", `\n${pad}`, text, env);
}

/** Go's `strings.SplitN`: the last part holds the rest, and a negative count is no limit. */
function split(separator: string, text: string, count = -1): string[] {
  if (count === 0) return [];
  const parts = separator === "" ? Array.from(text) : text.split(separator);
  if (count < 0 || parts.length <= count) return parts;
  return [...parts.slice(0, count - 1), parts.slice(count - 1).join(separator)];
}

function numbered(parts: string[]): GoMap {
  return typed<GoMap>(STRING_MAP, new Map(parts.map((part, index) => [`_${index}`, part])));
}

/** A `[]string` is given back as it is, which is why sortAlpha sorts one in place. */
function toStrings(value: Value): string[] {
  if (isList(value))
    return value.type?.name === "[]string" ? (value as string[]) : stringList(notNil(value).map(toText));
  if (value instanceof Uint8Array) return stringList(Array.from(value, String));
  return stringList(value === null ? [] : [toText(value)]);
}

/** Keeps `width` bytes from about `offset` on, with "..." for each end that is cut. */
function abbreviate(binary: string, offset: number, width: number): string {
  if (binary.length <= width) return binary;
  const room = width - 3;
  const start = Math.min(offset, binary.length - room);
  if (start <= 4) return `${binary.slice(0, room)}...`;
  return `...${abbreviate(binary.slice(start), 0, room)}`;
}

function abbrevboth(offset: number, width: number, text: string): string {
  return width < (offset > 0 ? 7 : 4) ? text : textOfBinary(abbreviate(binaryOf(text), offset, width));
}

function wrap(text: string, width: number, cutsWords: boolean): string[] {
  const binary = binaryOf(text);
  const lines: string[] = [];
  let start = 0;
  while (binary.length - start > width) {
    if (binary[start] === " ") {
      start++;
      continue;
    }
    const space = binary.slice(start, start + width + 1).lastIndexOf(" ");
    const cut = space < 0 && cutsWords;
    const end = space < 0 && !cut ? binary.indexOf(" ", start + width) : start + (cut ? width : space);
    if (end < 0) break;
    lines.push(binary.slice(start, end));
    start = cut ? end : end + 1;
  }
  return [...lines, binary.slice(start)].map(textOfBinary);
}

// These two take each byte for a Latin-1 character, and so garble other text just as Sprig does.
function nospace(text: string): string {
  const binary = binaryOf(text);
  return SPACE.test(binary) ? binary.replace(/\p{White_Space}/gu, "") : text;
}

function initials(text: string): string {
  return Array.from(binaryOf(text).split(SPACE), (word) => word.charAt(0)).join("");
}

export const STRINGS: FunctionTable = {
  hello: fn([], () => "Hello!"),
  toString: fn(["any"], toText),
  toStrings: fn(["any"], toStrings),
  quote: fn(["...any"], (values) => Array.from(notNil(values), (value) => quote(toText(value))).join(" ")),
  squote: fn(["...any"], (values) =>
    Array.from(notNil(values), (value) => `'${formatValue(value)}'`).join(" "),
  ),
  cat: fn(["...any"], (values) => Array.from(notNil(values), (value) => formatValue(value)).join(" ")),
  plural: fn(["string", "string", "int"], (one, many, count) => (count === 1 ? one : many)),

  contains: fn(["string", "string"], (part, text) => text.includes(part)),
  hasPrefix: fn(["string", "string"], (prefix, text) => text.startsWith(prefix)),
  hasSuffix: fn(["string", "string"], (suffix, text) => text.endsWith(suffix)),

  trim: fn(["string"], trimSpace),
  trimAll: fn(["string", "string"], trimAll),
  trimall: fn(["string", "string"], trimAll),
  trimPrefix: fn(["string", "string"], (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: fn(["string", "string"], (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: fn(["int", "string"], trunc),
  substr: fn(["int", "int", "string"], substr),
  abbrev: fn(["int", "string"], (width, text) => abbrevboth(0, width, text)),
  abbrevboth: fn(["int", "int", "string"], abbrevboth),
  nospace: fn(["string"], nospace),
  initials: fn(["string"], initials),

  repeat: fn(["int", "string"], repeat),
  replace: fn(["string", "string", "string"], replace),
  indent: fn(["int", "string"], indent),
  nindent: fn(["int", "string"], (width, text, env) => `\n${indent(width, text, env)}`),
  wrap: fn(["int", "string"], (width, text) => wrap(text, Math.max(width, 1), false).join("\n")),
  wrapWith: fn(["int", "string", "string"], (width, newline, text, env) =>
    join(wrap(text, Math.max(width, 1), true), newline || "\n", env),
  ),

  split: fn(["string", "string"], (separator, text) => numbered(split(separator, text))),
  splitn: fn(["string", "int", "string"], (separator, count, text) =>
    numbered(split(separator, text, count)),
  ),
  splitList: fn(["string", "string"], (separator, text) => stringList(split(separator, text))),
  join: fn(["string", "any"], (separator, list, env) => join(toStrings(list), separator, env)),
  sortAlpha: fn(["any"], (list, env) => {
    const strings = toStrings(list ?? toText(list));
    if (strings === list) env.willChange(list);
    return strings.sort(compareStrings);
  }),
};
