// Charts and other input from the file system.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { getSystemErrorMap, promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Budget } from "../archive/budget.ts";
import type { Codecs } from "../archive/codecs.ts";
import { SeveralCharts } from "../archive/open.ts";
import type { ChartSource, Files, Upload } from "../archive/types.ts";
import { type ChartReader, openFrom } from "../helm/chart/open.ts";
import { InputError } from "../errors/input.ts";

/** Room for nearly any chart, which is then unpacked in one go on another thread, while the analysis loads. */
const GUNZIP_CHUNK = 2 ** 24;

type IsHidden = (file: string) => boolean;

export const NODE_CODECS: Codecs = {
  async gunzip(bytes, limit) {
    try {
      return await promisify(gunzip)(bytes, { maxOutputLength: limit, chunkSize: GUNZIP_CHUNK });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
      throw error;
    }
  },
  sha256: async (bytes) => createHash("sha256").update(bytes).digest("hex"),
};

export async function readChart(location: string, pick?: string): Promise<ChartSource> {
  if (/^[a-z]+:\/\//.test(location))
    throw new InputError(`Stowage downloads nothing: run \`helm pull ${location}\` and give it the .tgz`);
  const helmignore = path.join(location, ".helmignore");
  const reader: ChartReader = {
    upload: (isHidden) => readUpload(location, isHidden),
    helmignore: () => (existsSync(helmignore) ? readBytes(helmignore) : undefined),
  };
  return openFrom(reader, pick, NODE_CODECS).catch((error: unknown) => {
    if (error instanceof SeveralCharts)
      throw new InputError(`${error.message}; choose one with --pick, or check a folder of them with --all`);
    const mayBeStack =
      error instanceof InputError && /\.(?:ya?ml|gotmpl)$/.test(location) && existsSync(location);
    throw mayBeStack
      ? new InputError(`${error.message}. For a helmfile, Argo CD or Flux, use --stack`)
      : error;
  });
}

/** A file's bytes; "-" is standard input. */
export function readBytes(file: string): Uint8Array {
  return attempt(`read ${file}`, () => {
    const checkSize = (size: number): void =>
      new Budget(file === "-" ? "standard input" : file).addFile(size);
    if (file !== "-") checkSize(statSync(file).size);
    const bytes = readFileSync(file === "-" ? 0 : file);
    // A pipe has no size beforehand.
    checkSize(bytes.length);
    return bytes;
  });
}

/** Turns a failed system call into a message such as "cannot read a.yaml: permission denied". */
export function attempt<Result>(action: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new InputError(`cannot ${action}: ${cause}`) : error;
  }
}

export function readUpload(location: string, isHidden?: IsHidden): Upload {
  if (location === "-") return { kind: "archive", name: "standard input", bytes: readBytes(location) };
  const name = path.basename(path.resolve(location));
  return attempt(`read ${location}`, () => statSync(location)).isDirectory()
    ? { kind: "folder", name, files: readFolder(location, new Budget(name), isHidden) }
    : { kind: "archive", name, bytes: readBytes(location) };
}

/** Follows symbolic links, as Helm does. */
function readFolder(root: string, budget: Budget, isHidden?: IsHidden): Files {
  const files = new Map<string, Uint8Array>();
  const walk = (folder: string, prefix: string, ancestors: string[]): void => {
    const real = attempt(`read ${folder}`, () => realpathSync.native(folder));
    if (ancestors.includes(real))
      throw new InputError(`${folder} is a symbolic link that leads back to a folder above it`);
    for (const name of attempt(`read ${folder}`, () => readdirSync(folder)).sort()) {
      if (name === ".git") continue;
      const file = path.join(folder, name);
      const stats = attempt(`read ${file}`, () => statSync(file));
      if (isHidden?.(prefix + name + (stats.isDirectory() ? "/" : ""))) continue;
      budget.addFile(stats.isFile() ? stats.size : 0);
      if (stats.isDirectory()) walk(file, `${prefix}${name}/`, [...ancestors, real]);
      else if (stats.isFile())
        files.set(
          prefix + name,
          attempt(`read ${file}`, () => readFileSync(file)),
        );
    }
  };
  walk(root, "", []);
  return files;
}

export function namesIn(folder: string): string[] {
  return attempt(`read ${folder}`, () => readdirSync(folder)).sort();
}
