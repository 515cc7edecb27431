import { cbc } from "@noble/ciphers/aes.js";
import { bytesOf, stringOf, toBinary } from "../../gotemplate/bytes.ts";
import { GoError, type Environment } from "../../gotemplate/functions.ts";
import { bytesOfBinary } from "../../text/encoding.ts";
import { decodeBase64 } from "../encoding.ts";

const BLOCK = 16;

/** The password itself, cut or filled up with zeros. */
function keyOf(password: string): Uint8Array {
  const key = new Uint8Array(32);
  key.set(bytesOf(password).subarray(0, key.length));
  return key;
}

export function encrypt(password: string, plain: string, env: Environment): string {
  if (plain === "") return "";
  const vector = env.randomBytes(BLOCK);
  return btoa(toBinary(vector) + toBinary(cbc(keyOf(password), vector).encrypt(bytesOf(plain))));
}

/** Sprig trusts the last byte to count the padding, so a wrong password gives noise or a panic. */
export function decrypt(password: string, encoded: string): string {
  if (encoded === "") return "";
  const bytes = bytesOfBinary(decodeBase64(encoded));
  if (bytes.length <= BLOCK || bytes.length % BLOCK !== 0)
    throw new GoError("crypto/cipher: input not full blocks");
  const padded = cbc(keyOf(password), bytes.slice(0, BLOCK), { disablePadding: true }).decrypt(
    bytes.slice(BLOCK),
  );
  const length = padded.length - (padded.at(-1) ?? 0);
  if (length < 0) throw new GoError(`runtime error: slice bounds out of range [:${length}]`);
  return stringOf(padded.subarray(0, length));
}
