import { bytesToHex } from "@noble/hashes/utils.js";
import { toBinary, toValidUtf8 } from "../gotemplate/bytes.ts";
import {
  fn,
  GoError,
  type Environment,
  type FunctionTable,
  type GoFunction,
} from "../gotemplate/functions.ts";

const DIGITS = "0123456789";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
export const ALPHANUMERIC = LETTERS + DIGITS;
const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
/** The most that the platform's generator gives at once. */
const BATCH = 65536;

/** Twice as many bits are drawn as an int has, so no result is measurably likelier than another. */
function randomBelow(bound: number, env: Environment): bigint {
  return BigInt(`0x${bytesToHex(env.randomBytes(16))}`) % BigInt(bound);
}

/** Binary text of `count` bytes that are each below `bound`. */
function randomBinary(count: number, bound: number, env: Environment): string {
  env.limiter.text(count);
  env.limiter.step(count / 4);
  const fair = 256 - (256 % bound);
  let binary = "";
  while (binary.length < count) {
    const bytes = env.randomBytes(Math.min(count - binary.length, BATCH));
    binary += toBinary(bytes.filter((byte) => byte < fair).map((byte) => byte % bound));
  }
  return binary;
}

export function randomText(alphabet: string, count: number, env: Environment): string {
  const picks = randomBinary(Math.max(count, 0), alphabet.length, env);
  return picks.replace(/./gs, (pick) => alphabet.charAt(pick.charCodeAt(0)));
}

function textFrom(alphabet: string): GoFunction {
  return fn(["int"], (count, env) => randomText(alphabet, count, env));
}

function randInt(min: number, max: number, env: Environment): bigint {
  if (max <= min) throw new GoError("invalid argument to Intn");
  return BigInt(min) + randomBelow(max - min, env);
}

function randBytes(count: number, env: Environment): string {
  if (count < 0) throw new GoError("runtime error: makeslice: len out of range");
  return btoa(randomBinary(count, 256, env));
}

function shuffle(text: string, env: Environment): string {
  env.limiter.step(text.length * 16);
  const shuffled: string[] = [];
  for (const character of toValidUtf8(text)) {
    const place = Number(randomBelow(shuffled.length + 1, env));
    shuffled.push(shuffled[place] ?? character);
    shuffled[place] = character;
  }
  return shuffled.join("");
}

function uuidv4(env: Environment): string {
  const variant = randomText("89ab", 1, env);
  return bytesToHex(env.randomBytes(15)).replace(/(.{8})(.{4})(.{3})(.{3})/, `$1-$2-4$3-${variant}$4-`);
}

export const RANDOM: FunctionTable = {
  randAlphaNum: textFrom(ALPHANUMERIC),
  randAlpha: textFrom(LETTERS),
  randNumeric: textFrom(DIGITS),
  randAscii: textFrom(PRINTABLE),
  randInt: fn(["int", "int"], randInt),
  randBytes: fn(["int"], randBytes),
  shuffle: fn(["string"], shuffle),
  uuidv4: fn([], uuidv4),
};
