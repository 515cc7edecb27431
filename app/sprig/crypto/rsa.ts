import { pow } from "@noble/curves/abstract/modular.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { NotLoaded, type Environment } from "../../gotemplate/functions.ts";
import { bytesOfNumber, elementAt, integer, NULL, numberOf, octets, oid, sequence } from "./der.ts";

/** Keys in PKCS #1 that no finished render has used, by size. */
const unused = new Map<number, Uint8Array[]>();
const takenByRun = new WeakMap<Environment["limiter"], { size: number; key: Uint8Array }[]>();

function putAside(size: number, key: Uint8Array): void {
  unused.set(size, [...(unused.get(size) ?? []), key]);
}

async function generate(size: number): Promise<void> {
  const algorithm = {
    name: "RSASSA-PKCS1-v1_5",
    hash: "SHA-256",
    modulusLength: size,
    publicExponent: Uint8Array.of(1, 0, 1),
  };
  const { privateKey } = await crypto.subtle.generateKey(algorithm, true, ["sign"]);
  const pkcs8 = new Uint8Array(await crypto.subtle.exportKey("pkcs8", privateKey));
  putAside(size, elementAt(pkcs8, 0, 2).body);
}

/**
 * The platform makes keys only asynchronously. So a run that finds none left is given up, hands back those that it
 * took, and starts again when there are more.
 */
function takeRealKey(size: number, { limiter }: Environment): Uint8Array {
  const taken = takenByRun.get(limiter) ?? [];
  takenByRun.set(limiter, taken);
  const key = unused.get(size)?.pop();
  if (key) {
    taken.push({ size, key });
    return key;
  }
  const batch = Array.from({ length: 1 + (taken.length >> 1) }, () => generate(size));
  for (const earlier of taken.splice(0)) putAside(earlier.size, earlier.key);
  throw new NotLoaded(Promise.all(batch).then(() => undefined));
}

/** Random numbers in the shape and size of a key. */
function standIn(size: number, env: Environment): Uint8Array {
  const number = (length: number): bigint =>
    numberOf(env.randomBytes(length / 8)) | (1n << BigInt(length - 1));
  const factors = Array.from({ length: 5 }, () => number(size / 2));
  return sequence(...[0n, number(size), 65537n, number(size) >> 1n, ...factors].map(integer));
}

/** In PKCS #1. */
export function newRsaKey(size: number, env: Environment): Uint8Array {
  return env.randomness === "real" ? takeRealKey(size, env) : standIn(size, env);
}

/** PKCS #1 v1.5 over SHA-256. The platform's signing is asynchronous too. */
export function signWithRsa(key: Uint8Array, message: Uint8Array, env: Environment): Uint8Array {
  const modulus = numberOf(elementAt(key, 0, 1).body);
  const { length } = bytesOfNumber(modulus);
  if (env.randomness === "seeded") return env.randomBytes(length);
  const digest = sequence(sequence(oid("2.16.840.1.101.3.4.2.1"), NULL), octets(sha256(message)));
  const filler = new Uint8Array(Math.max(length - digest.length - 3, 0)).fill(0xff);
  const padded = numberOf(concatBytes(Uint8Array.of(1), filler, Uint8Array.of(0), digest));
  return bytesOfNumber(pow(padded, numberOf(elementAt(key, 0, 3).body), modulus), length);
}
