// A repository on disk, of which only what is asked for is read.
import { type Stats, existsSync, readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { Budget } from "../archive/budget.ts";
import { InputError, LimitError } from "../errors/input.ts";
import { type FolderEntry, type Repository, inFolder, parentOf } from "../repository/repository.ts";
import { attempt } from "./disk.ts";

const MAX_READ = 512 * 2 ** 20;
const MAX_ENTRIES = 200_000;

export interface Checkout {
  /** Absolute, with links resolved. */
  root: string;
  repository: Repository;
  /** Of what was asked for, from the root. */
  path: string;
  /** The files that have been read so far, with links resolved. */
  filesRead: Set<string>;
}

export function isWithin(root: string, location: string): boolean {
  const relative = path.relative(root, location);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function realPath(location: string): string {
  return attempt(`read ${location}`, () => realpathSync.native(location));
}

export function gitRootAround(location: string): string | undefined {
  for (let folder = location; folder !== path.dirname(folder); folder = path.dirname(folder))
    if (existsSync(path.join(folder, ".git"))) return folder;
  return undefined;
}

/** The Git checkout around `location`; without one, the working folder if it holds it, or else its own. */
function rootAround(location: string): string {
  const own = statSync(location).isDirectory() ? location : path.dirname(location);
  const checkout = gitRootAround(own);
  if (checkout) return checkout;
  const working = realPath(".");
  if (isWithin(working, location)) return working;
  return path.basename(own) === "helmfile.d" ? path.dirname(own) : own;
}

export function openCheckout(location: string, givenRoot?: string): Checkout {
  const real = realPath(location);
  const root = givenRoot === undefined ? rootAround(real) : realPath(givenRoot);
  if (!statSync(root).isDirectory()) throw new InputError(`--root ${givenRoot} is not a folder`);
  if (!isWithin(root, real)) throw new InputError(`${location} is outside --root ${givenRoot}`);
  const filesRead = new Set<string>();
  const fromRoot = path.relative(root, real).replaceAll(path.sep, "/");
  return { root, repository: repositoryAt(root, filesRead), path: fromRoot, filesRead };
}

function statIfThere(location: string): Stats | undefined {
  try {
    return statSync(location);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ERR_INVALID_ARG_VALUE"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  }
}

function repositoryAt(root: string, filesRead: Set<string>): Repository {
  const files = new Map<string, Uint8Array | undefined>();
  const folders = new Map<string, FolderEntry[] | undefined>();
  let bytes = 0;
  let entries = 0;

  /** Git's own folder is no part of the repository: its config may hold a token. */
  const isInside = (real: string): boolean =>
    isWithin(root, real) && !path.relative(root, real).split(path.sep).includes(".git");

  function locate(name: string): { real: string; stats: Stats } | undefined {
    const stats = statIfThere(path.join(root, name));
    if (!stats) return undefined;
    const real = realpathSync.native(path.join(root, name));
    if (!isInside(real))
      throw new InputError(`${name} leads outside the repository; check the link, or --root`);
    return { real, stats };
  }

  function read(name: string): Uint8Array | undefined {
    const found = locate(name);
    if (!found?.stats.isFile()) return undefined;
    new Budget(name).addFile(found.stats.size);
    bytes += found.stats.size;
    if (bytes > MAX_READ) throw new LimitError(`${name} takes what is read past the limit of 512 MiB`);
    filesRead.add(found.real);
    return readFileSync(found.real);
  }

  /** A walk must neither leave the root nor go round in circles, so such a link counts as a file. */
  function linksToFolder(name: string): boolean {
    const location = path.join(root, name);
    if (!existsSync(location) || !statSync(location).isDirectory()) return false;
    const real = realpathSync.native(location);
    for (let above = name; above;) if (locate((above = parentOf(above)))?.real === real) return false;
    return isInside(real);
  }

  function list(folder: string): FolderEntry[] | undefined {
    const found = locate(folder);
    if (!found?.stats.isDirectory()) return undefined;
    const listed = readdirSync(found.real, { withFileTypes: true }).filter(({ name }) => name !== ".git");
    entries += listed.length;
    if (entries > MAX_ENTRIES)
      throw new LimitError(`${folder || "."} takes what is listed past the limit of 200,000 files`);
    return listed.map((entry) => ({
      name: entry.name,
      isFolder: entry.isSymbolicLink() ? linksToFolder(inFolder(folder, entry.name)) : entry.isDirectory(),
    }));
  }

  /** The same array each time, as caches go by identity. */
  const remembered =
    <Found>(known: Map<string, Found | undefined>, find: (name: string) => Found | undefined) =>
    (name: string): Found | undefined => {
      if (!known.has(name))
        known.set(
          name,
          attempt(`read ${name || "."}`, () => find(name)),
        );
      return known.get(name);
    };
  return { read: remembered(files, read), list: remembered(folders, list) };
}
