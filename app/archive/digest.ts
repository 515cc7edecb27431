import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { getOrInsert } from "../collections/get-or-insert.ts";
import { toBytes } from "../text/encoding.ts";
import type { Files } from "./types.ts";

/** An edited chart shares most arrays with its original, so each is hashed once. */
const digests = new WeakMap<Uint8Array, string>();

export function digestNow(bytes: Uint8Array): string {
  return getOrInsert(digests, bytes, () => bytesToHex(sha256(bytes)));
}

/** The SHA-256 of what `sha256sum` prints for the files in the order of their paths. */
export function digestOfFiles(files: Files): string {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  return digestNow(toBytes(sorted.map(([path, bytes]) => `${digestNow(bytes)}  ${path}\n`).join("")));
}

/** The same digest by the platform's SHA-256, which is some ten times quicker but must be awaited. */
export async function digestOfFilesBy(
  hash: (bytes: Uint8Array) => Promise<string>,
  files: Files,
): Promise<string> {
  await Promise.all(Array.from(files.values(), async (bytes) => digests.set(bytes, await hash(bytes))));
  return digestOfFiles(files);
}
