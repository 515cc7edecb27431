import { type Repository, inFolder, repositoryOf } from "./repository.ts";

/** New content by path from the root; null for a file that goes. */
export type EditedFiles = ReadonlyMap<string, Uint8Array | null>;

export function withFiles(repository: Repository, files: EditedFiles): Repository {
  const added = repositoryOf(
    new Map([...files].flatMap(([path, bytes]) => (bytes ? [[path, bytes] as const] : []))),
  );
  return {
    read: (path) => (files.has(path) ? added.read(path) : repository.read(path)),
    list(folder) {
      const [old, more] = [repository.list(folder), added.list(folder)];
      const entries = new Map([...(old ?? []), ...(more ?? [])].map((entry) => [entry.name, entry]));
      return (
        (old ?? more) &&
        [...entries.values()].filter(({ name }) => files.get(inFolder(folder, name)) !== null)
      );
    },
  };
}
