import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { toBytes } from "../input/text.ts";
import type { Files } from "./types.ts";

/** An edited chart shares most arrays with its original, so each is hashed once. */
const digests = new WeakMap<Uint8Array, string>();

/** By the platform, which is some ten times quicker. A page served over plain HTTP has no `crypto.subtle`. */
export async function digestOfBytes(bytes: Uint8Array): Promise<string> {
  if (!crypto.subtle) return digestNow(bytes);
  const digest = bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)));
  digests.set(bytes, digest);
  return digest;
}

function digestNow(bytes: Uint8Array): string {
  const digest = digests.get(bytes) ?? bytesToHex(sha256(bytes));
  digests.set(bytes, digest);
  return digest;
}

/** The SHA-256 of what `sha256sum` prints for the files in the order of their paths. */
export function digestOfFiles(files: Files): string {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  return digestNow(toBytes(sorted.map(([path, bytes]) => `${digestNow(bytes)}  ${path}\n`).join("")));
}
