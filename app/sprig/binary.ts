// Many of Sprig's functions count bytes. They work on "binary" text, which has one character for each byte.
import { bytesOf, isAscii, stringOf, toBinary } from "../gotemplate/bytes.ts";

export function binaryOf(text: string): string {
  return isAscii(text) ? text : toBinary(bytesOf(text));
}

export function bytesOfBinary(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function textOfBinary(binary: string): string {
  return isAscii(binary) ? binary : stringOf(bytesOfBinary(binary));
}
