import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { digestNow } from "./digest.ts";

/** The heavy work of opening a chart, which each platform does best in its own way. */
export interface Codecs {
  /** All members of a gzip file; undefined as soon as they pass `limit` bytes. Rejects if it is damaged. */
  gunzip(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined>;
  sha256(bytes: Uint8Array): Promise<string>;
}

/** A slice of input unpacks to at most a thousand times its size, so the limit is never passed by far. */
const SLICE = 32 * 1024;

export const WEB_CODECS: Codecs = {
  gunzip,
  // A page that is served over plain HTTP has no `crypto.subtle`.
  sha256: async (bytes) =>
    crypto.subtle
      ? bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)))
      : digestNow(bytes),
};

/** Browsers refuse whatever follows a gzip member, and Helm does not: zeros that fill a block, or more members. */
async function gunzip(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined> {
  const zerosFrom = bytes.findLastIndex((byte) => byte !== 0) + 1;
  // A member ends in its length, of which up to three bytes may be zero.
  const ends = bytes.length - zerosFrom > 3 ? [1, 2, 0, 3].map((zeros) => zerosFrom + zeros) : [bytes.length];
  for (const end of ends) {
    const unpacked = await gunzipNatively(bytes.subarray(0, end), limit).catch(() => null);
    if (unpacked !== null) return unpacked;
  }
  return gunzipMembers(bytes, limit);
}

function gunzipNatively(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined> {
  let at = 0;
  const slices = new ReadableStream<BufferSource>({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += SLICE))) : stream.close()),
  });
  return readUpTo(slices.pipeThrough(new DecompressionStream("gzip")), limit);
}

/** All of a stream; undefined as soon as it passes `limit` bytes. */
export async function readUpTo(
  stream: ReadableStream<Uint8Array>,
  limit: number,
): Promise<Uint8Array | undefined> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= limit;) {
    const { value } = await reader.read();
    if (!value) return concatBytes(...chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

async function gunzipMembers(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined> {
  const { Gunzip } = await import("./fflate.ts");
  const chunks: Uint8Array[] = [];
  let size = 0;
  let memberStart = 0;
  const stream = new Gunzip((chunk) => {
    if (chunk.length) chunks.push(chunk);
    size += chunk.length;
  });
  stream.onmember = (offset): void => void (memberStart = offset);
  for (let at = 0; at < bytes.length && size <= limit; at += SLICE)
    stream.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
  if (size > limit) return undefined;
  // fflate does not verify checksums, so with a single member the browser's refusal stands.
  if (memberStart === 0) throw new Error("invalid gzip data");
  return concatBytes(...chunks);
}
