// A Go string is any run of bytes. Here it is a JavaScript string in which each byte that is not part of
// valid UTF-8 stands as the lone surrogate U+DC80 to U+DCFF, so that nothing is lost either way.
import { toBytes } from "../text/encoding.ts";

const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const STRAY_BYTE = /([\udc80-\udcff])/u;
const NOT_ASCII = /[^\0-\x7f]/; // oxlint-disable-line no-control-regex
const SURROGATE = /[\ud800-\udfff]/;
/** In text with one character for each byte: a well-formed sequence, or else one stray byte. */
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]/g;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

/** Go's `string(bytes)`. */
export function stringOf(bytes: Uint8Array): string {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return toBinary(bytes).replace(SEQUENCE, (sequence) =>
      sequence.length === 1
        ? String.fromCharCode(0xdc00 + sequence.charCodeAt(0))
        : strictDecoder.decode(Uint8Array.from(sequence, (byte) => byte.charCodeAt(0))),
    );
  }
}

/** Go's `[]byte(text)`. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  if (!STRAY_BYTE.test(text)) return toBytes(text);
  const binary = text
    .split(STRAY_BYTE)
    .map((part, index) =>
      index % 2 ? String.fromCharCode(part.charCodeAt(0) & 0xff) : toBinary(toBytes(part)),
    )
    .join("");
  return Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
}

/** One character for each byte, as `btoa` takes it. */
export function toBinary(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 8192));
  return binary;
}

/** Go's `len(text)`. */
export function byteLength(text: string): number {
  return isAscii(text) ? text.length : bytesOf(text).length;
}

/** Go's `text[start:end]`, without the check of bounds. */
export function sliceBytes(text: string, start: number, end?: number): string {
  return isAscii(text) ? text.slice(start, end) : stringOf(bytesOf(text).subarray(start, end));
}

/** Go's `string([]rune(text))`: each stray byte becomes U+FFFD. */
export function toValidUtf8(text: string): string {
  return SURROGATE.test(text) ? text.replace(/[\ud800-\udfff]/gu, "\ufffd") : text;
}

/** Go's order of strings, by bytes, which is not JavaScript's past U+D7FF. */
export function compareStrings(a: string, b: string): number {
  if (a === b) return 0;
  if (SURROGATE.test(a) || SURROGATE.test(b)) return toBinary(bytesOf(a)) < toBinary(bytesOf(b)) ? -1 : 1;
  return a < b ? -1 : 1;
}

export function sortedKeys(map: ReadonlyMap<string, unknown>): string[] {
  const keys = [...map.keys()];
  return keys.some((key) => SURROGATE.test(key)) ? keys.sort(compareStrings) : keys.sort();
}
