import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf } from "../gotemplate/bytes.ts";
import { fn, type FunctionTable, type GoFunction } from "../gotemplate/functions.ts";

const ADLER_MODULUS = 65521;

function adler32(bytes: Uint8Array): string {
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return String(high * 2 ** 16 + low);
}

function checksum(digest: (bytes: Uint8Array) => string): GoFunction {
  return fn(["string"], (text, { limiter }) => {
    limiter.step(text.length / 16);
    return digest(bytesOf(text));
  });
}

export const HASHES: FunctionTable = {
  sha1sum: checksum((bytes) => bytesToHex(sha1(bytes))),
  sha256sum: checksum((bytes) => bytesToHex(sha256(bytes))),
  sha512sum: checksum((bytes) => bytesToHex(sha512(bytes))),
  adler32sum: checksum(adler32),
};
