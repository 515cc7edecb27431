import { fn, GoError, type FunctionTable, type GoFunction } from "../gotemplate/functions.ts";
import { binaryOf, textOfBinary } from "./binary.ts";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** Where Go's decoder gives up, if it does. Unlike `atob` it needs the padding, and skips only line breaks. */
function base64Fault(text: string): number | undefined {
  const [body = ""] = /^[A-Za-z\d+/\r\n]*/.exec(text) ?? [];
  const spare = body.replace(/[\r\n]/g, "").length % 4;
  if (body.length === text.length) return spare === 0 ? undefined : text.length - spare;
  if (text[body.length] !== "=" || spare < 2) return body.length;
  const [, first = "", second = ""] = /^(=[\r\n]*)(=[\r\n]*)?/.exec(text.slice(body.length)) ?? [];
  const afterFirst = body.length + first.length;
  if (spare === 2 && second === "") return afterFirst === text.length ? afterFirst : afterFirst - 1;
  const end = afterFirst + (spare === 2 ? second.length : 0);
  return end < text.length ? end : undefined;
}

/** Gives binary text. */
export function decodeBase64(text: string): string {
  const fault = base64Fault(binaryOf(text));
  if (fault !== undefined) throw new GoError(`illegal base64 data at input byte ${fault}`);
  return atob(text);
}

function base32Fault(text: string): number | undefined {
  const body = text.search(/[^A-Z2-7]|$/);
  const spare = body % 8;
  const rest = text.slice(body);
  if (rest === "") return spare === 0 ? undefined : body - spare;
  if (rest[0] !== "=" || spare < 2 || rest.length > 8) return body;
  if (spare + rest.length < 8) return text.length;
  const stray = rest.slice(0, 8 - spare).search(/[^=]/);
  if (stray >= 0) return body + stray - 1;
  return spare === 3 || spare === 6 ? body : undefined;
}

/** Cuts a run of `from`-bit numbers into `to`-bit ones; the last is filled up with zeros. */
function regroup(numbers: number[], from: number, to: number): number[] {
  const groups: number[] = [];
  let held = 0;
  let bits = 0;
  for (const number of numbers) {
    held = ((held << from) | number) & 0xffff;
    for (bits += from; bits >= to; bits -= to) groups.push((held >> (bits - to)) % 2 ** to);
  }
  return bits > 0 ? [...groups, (held << (to - bits)) % 2 ** to] : groups;
}

function encodeBase32(text: string): string {
  const bytes = Array.from(binaryOf(text), (byte) => byte.charCodeAt(0));
  const digits = Array.from(regroup(bytes, 8, 5), (digit) => BASE32[digit]).join("");
  return digits.padEnd(Math.ceil(digits.length / 8) * 8, "=");
}

function decodeBase32(text: string): string {
  const joined = binaryOf(text).replace(/[\r\n]/g, "");
  const fault = base32Fault(joined);
  if (fault !== undefined) throw new GoError(`illegal base32 data at input byte ${fault}`);
  const digits = Array.from(joined.replace(/=.*/s, ""), (digit) => BASE32.indexOf(digit));
  const bytes = regroup(digits, 5, 8).slice(0, Math.floor((digits.length * 5) / 8));
  return bytes.map((byte) => String.fromCharCode(byte)).join("");
}

/** Sprig gives the error's text in place of the result. */
function decoder(decode: (text: string) => string): GoFunction {
  return fn(["string"], (text) => {
    try {
      return textOfBinary(decode(text));
    } catch (error) {
      if (error instanceof GoError) return error.message;
      throw error;
    }
  });
}

export const ENCODING: FunctionTable = {
  b64enc: fn(["string"], (text) => btoa(binaryOf(text))),
  b64dec: decoder(decodeBase64),
  b32enc: fn(["string"], encodeBase32),
  b32dec: decoder(decodeBase32),
};
