// From the bytes of a tgz, tar or zip file to its entries. The content tells the format, never the name.
import { unpackTar } from "modern-tar";
import { InputError } from "../errors/input.ts";
import { toText } from "../text/encoding.ts";
import type { Budget } from "./budget.ts";
import type { Codecs } from "./codecs.ts";

export interface Entry {
  /** As the archive spells it. */
  path: string;
  bytes: Uint8Array;
  /** A symbolic link's target is relative to its folder, a hard link's to the top of the archive. */
  link?: { target: string; symbolic: boolean };
}

export interface Unpacked {
  /** Helm reads only "tgz". */
  format: "tgz" | "tar" | "zip" | "gzip-twice";
  entries: Entry[];
}

const MAX_GZIP_LAYERS = 3;
/** Room for tar's headers and padding, which do not count towards the limit. */
const TAR_OVERHEAD = 64 * 2 ** 20;

export async function unpack(
  name: string,
  bytes: Uint8Array,
  budget: Budget,
  codecs: Codecs,
): Promise<Unpacked> {
  let layers = 0;
  for (; bytes[0] === 0x1f && bytes[1] === 0x8b && layers < MAX_GZIP_LAYERS; layers++) {
    const inner = await codecs.gunzip(bytes, budget.bytesLeft + TAR_OVERHEAD).catch(damaged(name, "gzip"));
    if (!inner) throw budget.tooLarge();
    bytes = inner;
  }
  if (toText(bytes.subarray(257, 262)) === "ustar" || isOldTar(bytes)) {
    const entries = await tarEntries(bytes, budget, layers === 0).catch(damaged(name, "tar"));
    return { format: layers === 0 ? "tar" : layers === 1 ? "tgz" : "gzip-twice", entries };
  }
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5))
    return { format: "zip", entries: await zipEntries(bytes, budget).catch(damaged(name, "zip")) };
  throw new InputError(`${name} ${whatItIs(bytes)}`);
}

/** Before POSIX, tar had no magic number; its octal fields give it away. */
function isOldTar(bytes: Uint8Array): boolean {
  return bytes.length >= 512 && /^(?:[ 0-7]{6,7}\0 ?){3}/.test(toText(bytes.subarray(100, 124)));
}

function damaged(name: string, format: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof InputError) throw error;
    const cause = format === "zip" ? "damaged, cut short or encrypted" : "damaged or cut short";
    throw new InputError(`${name} is ${cause}: its ${format} data cannot be read; download or pack it again`);
  };
}

/** Helm asks for no end marker. Only where gzip does not vouch for the bytes must tar be `strict` about it. */
async function tarEntries(bytes: Uint8Array, budget: Budget, strict: boolean): Promise<Entry[]> {
  const entries = await unpackTar(bytes, {
    strict,
    filter: ({ type, name, size }) => {
      if (type === "directory" || /[\\/]$/.test(name)) return false;
      budget.addFile(size);
      return true;
    },
  });
  if (entries.some(({ header, data }) => data && data.length < header.size)) throw new Error("cut short");
  return entries.map(({ header: { name, type, linkname = "" }, data = new Uint8Array() }) => ({
    path: name,
    bytes: data,
    link:
      type === "symlink" || type === "link" ? { target: linkname, symbolic: type === "symlink" } : undefined,
  }));
}

async function zipEntries(bytes: Uint8Array, budget: Budget): Promise<Entry[]> {
  const { unzipSync } = await import("./fflate.ts");
  const links = new Set<string>();
  const files = unzipSync(bytes, {
    // Finder writes names in UTF-8 without saying so.
    filenameDecoder: toText,
    filter: ({ name, size, originalSize, attrs }) => {
      if (/[\\/]$/.test(name)) return false;
      budget.addFile(Math.max(size, originalSize));
      if (attrs >>> 28 === 0xa) links.add(name);
      return true;
    },
  });
  return Object.entries(files).map(([path, data]) => ({
    path,
    bytes: data,
    link: links.has(path) ? { target: toText(data), symbolic: true } : undefined,
  }));
}

const LOOKALIKES: [RegExp, string][] = [
  [/^$/, "is empty (0 bytes); download or pack it again"],
  [/^\0+$/, "holds no files"],
  [
    /^\s*<(?:!doctype|html|head|body|!--|\?xml)/i,
    "is a web page (HTML or XML), not a chart; check its download address",
  ],
  [/^version https:\/\/git-lfs/, "is a Git LFS pointer, not the chart; run `git lfs pull`"],
  [/^-----BEGIN PGP/, "is a provenance file; give the .tgz that it signs"],
  [
    /^(?:BZh|.7zXZ|7z.{2}'|Rar!|\(.\/.)/s,
    "is packed as bzip2, xz, zstd, 7z or RAR; repack it as .tgz or .zip",
  ],
  [/^(?:apiVersion|name|version):/m, "is a YAML file, not a chart; give the chart's folder or its .tgz"],
];

function whatItIs(bytes: Uint8Array): string {
  const start = toText(bytes.subarray(0, 1024));
  const known = LOOKALIKES.find(([pattern]) => pattern.test(start));
  return known?.[1] ?? "is not a chart archive: it is neither .tgz, .tar nor .zip";
}
