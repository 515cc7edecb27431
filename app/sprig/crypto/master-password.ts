// The Master Password algorithm, whose tables these are.
import { hmac } from "@noble/hashes/hmac.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { bytesOf } from "../../gotemplate/bytes.ts";
import { bytesOfNumber } from "./der.ts";

const SHAPES = new Map(
  Object.entries({
    maximum: "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno",
    long: `CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno
      CvcvnoCvccCvcv CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno
      CvccnoCvccCvcv CvccCvccnoCvcv CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno
      CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno`,
    medium: "CvcnoCvc CvcCvcno",
    short: "Cvcn",
    basic: "aaanaaan aannaaan aaannaaa",
    pin: "nnnn",
  }),
);

const CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ";
const LETTERS = `AEIOUaeiou${CONSONANTS}${CONSONANTS.toLowerCase()}`;
const ALPHABETS: Record<string, string> = {
  C: CONSONANTS,
  c: CONSONANTS.toLowerCase(),
  v: "aeiou",
  a: LETTERS,
  n: "0123456789",
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
};

const uint32 = (value: number): Uint8Array => bytesOfNumber(BigInt(value), 4);
const pick = (choices: ArrayLike<string> = "", byte = 0): string => choices[byte % choices.length] ?? "";

function scoped(text: string): Uint8Array {
  const bytes = bytesOf(text);
  return concatBytes(bytesOf("com.lyndir.masterpassword"), uint32(bytes.length), bytes);
}

export function derivePassword(
  counter: number,
  type: string,
  password: string,
  user: string,
  site: string,
): string {
  const shapes = SHAPES.get(type)?.split(/\s+/);
  if (!shapes) return `cannot find password template ${type}`;
  const key = scrypt(bytesOf(password), scoped(user), { N: 32768, r: 8, p: 2, dkLen: 64 });
  const seed = hmac(sha256, key, concatBytes(scoped(site), uint32(counter)));
  return Array.from(pick(shapes, seed[0]), (symbol, index) => pick(ALPHABETS[symbol], seed[index + 1])).join(
    "",
  );
}
