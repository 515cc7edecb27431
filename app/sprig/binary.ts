// Many of Sprig's functions count bytes. They work on "binary" text, which has one character for each byte.
import { bytesOf, isAscii, stringOf, toBinary } from "../gotemplate/bytes.ts";
import { bytesOfBinary } from "../text/encoding.ts";

export function binaryOf(text: string): string {
  return isAscii(text) ? text : toBinary(bytesOf(text));
}

export function textOfBinary(binary: string): string {
  return isAscii(binary) ? binary : stringOf(bytesOfBinary(binary));
}
