import { globMatcher } from "../helm/render/glob.ts";
import { entriesOf, type FolderEntry, inFolder, type Repository, walk } from "./repository.ts";

/** The files and folders that a pattern names, in order. `**` as a whole step is any number of folders. */
export function glob(repository: Repository, pattern: string): (FolderEntry & { path: string })[] {
  const steps = pattern.split("/").filter((step) => step !== "" && step !== ".");
  return steps.reduce<(FolderEntry & { path: string })[]>(
    (found, step, index) => {
      const folders = found.filter(({ isFolder }) => isFolder);
      if (step === "**") {
        const below = folders.flatMap(({ path }) => [...walk(repository, path)]);
        const all = index === steps.length - 1 ? below : [...folders, ...below];
        return [...new Map(all.map((entry) => [entry.path, entry])).values()];
      }
      const matches = globMatcher(step.replaceAll("[^", "[!"));
      return folders.flatMap(({ path }) =>
        entriesOf(repository, path)
          .filter(({ name }) => name !== ".git" && matches(name))
          .map((entry) => ({ ...entry, path: inFolder(path, entry.name) })),
      );
    },
    [{ name: "", isFolder: true, path: "" }],
  );
}

/** For the patterns in which `*` also matches "/". */
export function pathMatcher(pattern: string): (path: string) => boolean {
  return globMatcher(`{${pattern.replace(/\*+/g, "**")}}`);
}
