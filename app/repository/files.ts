import { normalise } from "../archive/paths.ts";
import { yamlFile } from "../goyaml/file.ts";
import { InputError } from "../errors/input.ts";
import type { TextFile } from "../text/encoding.ts";
import { MissingFile, type Place, RepositoryError } from "./place.ts";
import type { Repository } from "./repository.ts";

/** The path from the root of one that is written `at` some place, relative to `folder`. */
export function resolvePath(folder: string, written: string, at: Place): string {
  const path = normalise(`${folder}/${written}`, "/");
  if (path === undefined)
    throw new RepositoryError(at, `${written} leads outside the repository; check the path, or --root`);
  return path;
}

/** The text of a file that is named `at` some place; undefined if there is none. */
export function textIfThere(repository: Repository, path: string, at: Place): TextFile | undefined {
  try {
    const bytes = repository.read(path);
    return bytes && yamlFile(path, bytes);
  } catch (error) {
    throw error instanceof InputError ? new RepositoryError(at, error.message) : error;
  }
}

export function readText(repository: Repository, path: string, at: Place): TextFile {
  const file = textIfThere(repository, path, at);
  if (!file) throw new MissingFile(at, `there is no file ${path}`);
  return file;
}

/** The chain of includes with one more, unless that closes a cycle. */
export function including(chain: readonly string[], next: string, at: Place): string[] {
  if (!chain.includes(next)) return [...chain, next];
  const cycle = [...chain.slice(chain.indexOf(next)), next].map((path) => path || ".");
  throw new RepositoryError(at, `these include each other in a cycle: ${cycle.join(" → ")}`);
}
