import { globMatcher } from "../../helm/render/glob.ts";
import { resolvePath, textIfThere } from "../../repository/files.ts";
import type { Place } from "../../repository/place.ts";
import { type Repository, baseName, entriesOf, inFolder, parentOf } from "../../repository/repository.ts";
import { Refusal } from "./reading.ts";

/** An address that helmfile would download. */
export function isRemote(written: string): boolean {
  return /^[a-z\d+]+:(:|\/\/)/i.test(written);
}

export function pathOf(folder: string, written: string, at: Place): string {
  // It may have started with a variable, such as HOME.
  if (written.startsWith("/"))
    throw new Refusal(at, `${written} leads outside the repository; write the path relative to the helmfile`);
  return resolvePath(folder, written, at);
}

export function isFile(repository: Repository, path: string): boolean {
  return repository.list(parentOf(path))?.some((it) => !it.isFolder && it.name === baseName(path)) ?? false;
}

export function isFolder(repository: Repository, path: string): boolean {
  return repository.list(path) !== undefined;
}

/** The files and folders that a pattern names, in order. */
export function glob(repository: Repository, pattern: string): string[] {
  return pattern
    .split("/")
    .reduce(
      (folders, step) => {
        if (!/[*?[]/.test(step)) return folders.map((folder) => inFolder(folder, step));
        const matches = globMatcher(step.replaceAll("[^", "[!").replaceAll("{", "\\{"));
        return folders.flatMap((folder) =>
          entriesOf(repository, folder).flatMap(({ name }) => (matches(name) ? inFolder(folder, name) : [])),
        );
      },
      [""],
    )
    .filter((path) => isFile(repository, path) || isFolder(repository, path));
}

export function textOfFile(repository: Repository, path: string, at: Place): string {
  const file = textIfThere(repository, path, at);
  if (!file) throw new Refusal(at, `there is no file ${path}`);
  return file.text.replaceAll("\r\n", "\n");
}
