// report=VERSION.DATA.CHECK, as docs/report-format.md describes it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { deflateSync, Inflate } from "fflate";
import { toBinary } from "../gotemplate/bytes.ts";
import { InputError, LimitError } from "../errors/input.ts";
import { bytesOfBinary, toBytes, toText } from "../text/encoding.ts";
import { newerFormat } from "../report/saved.ts";
import { LINK_PREFIX } from "../report/shared.ts";
import { linkIn } from "./fragment.ts";

const MAX_UNPACKED_BYTES = 4 * 1024 * 1024;
const MAX_FRAGMENT_LENGTH = 100_000;
const CHECK_LENGTH = 8;
/** Deflate expands at most a thousandfold, so a chunk overshoots the limit by little. */
const CHUNK_BYTES = 512;

/** Undefined for a text so large that `unpack` would refuse it. */
export async function pack(text: string): Promise<string | undefined> {
  const bytes = toBytes(text);
  if (bytes.length > MAX_UNPACKED_BYTES) return undefined;
  const data = toBase64Url(deflateSync(bytes, { level: 9, dictionary: await loadDictionary() }));
  return `${LINK_PREFIX}1.${data}.${checkOf(data)}`;
}

export async function unpack(fragment: string): Promise<string> {
  if (fragment.length > MAX_FRAGMENT_LENGTH)
    throw new LimitError("This link is past the limit of 100,000 characters.");
  const link = linkIn(fragment);
  const [head = "", data = "", tail = ""] = link.split(".");
  const check = tail.slice(0, CHECK_LENGTH);

  if (!link) throw new InputError("This link holds no Stowage report.");
  const version = head.slice(LINK_PREFIX.length);
  if (/^\d{1,6}$/.test(version) && Number(version) > 1) throw newerFormat("This link", Number(version));
  if (check.length < CHECK_LENGTH)
    throw new InputError(
      "This link is cut short: its end is missing. Ask for it again, or for the report file.",
    );
  if (version !== "1" || check !== checkOf(data)) throw damaged();

  try {
    return toText(inflate(fromBase64Url(data), await loadDictionary()));
  } catch (error) {
    throw error instanceof LimitError ? error : damaged();
  }
}

function damaged(): InputError {
  return new InputError(
    "This link is damaged: it changed on the way. Ask for it again, or for the report file.",
  );
}

async function loadDictionary(): Promise<Uint8Array> {
  return toBytes((await import("./dictionary-1.ts")).DICTIONARY_1);
}

function inflate(packed: Uint8Array, dictionary: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate({ dictionary }, (chunk) => {
    size += chunk.length;
    if (size > MAX_UNPACKED_BYTES) throw new LimitError("This link unpacks to more than the limit of 4 MiB.");
    chunks.push(chunk);
  });
  for (let start = 0; start < packed.length; start += CHUNK_BYTES)
    inflater.push(packed.subarray(start, start + CHUNK_BYTES), start + CHUNK_BYTES >= packed.length);
  return concatBytes(...chunks);
}

function checkOf(data: string): string {
  return bytesToHex(sha256(toBytes(data))).slice(0, CHECK_LENGTH);
}

function toBase64Url(bytes: Uint8Array): string {
  return btoa(toBinary(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(data: string): Uint8Array {
  return bytesOfBinary(atob(data.replaceAll("-", "+").replaceAll("_", "/")));
}
