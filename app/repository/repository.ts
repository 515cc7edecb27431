import type { Files } from "../archive/types.ts";

/** A checkout. Paths use "/" and start at its root, which is "". Only what is asked for need be read. */
export interface Repository {
  /** Undefined where there is no such file. May throw `InputError` for one that cannot be read. */
  read(path: string): Uint8Array | undefined;
  /** Undefined where there is no such folder. */
  list(folder: string): readonly FolderEntry[] | undefined;
}

export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

export function repositoryOf(files: Files): Repository {
  const folders = new Map<string, FolderEntry[]>([["", []]]);
  const add = (path: string, isFolder: boolean): void => {
    const parent = parentOf(path);
    if (!folders.has(parent)) {
      folders.set(parent, []);
      add(parent, true);
    }
    folders.get(parent)?.push({ name: baseName(path), isFolder });
  };
  for (const path of files.keys()) add(path, false);
  return { read: (path) => files.get(path), list: (folder) => folders.get(folder) };
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function inFolder(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** A folder's entries by name, as Go lists them; none where there is no such folder. */
export function entriesOf(repository: Repository, folder: string): FolderEntry[] {
  return (repository.list(folder) ?? []).toSorted((a, b) => (a.name < b.name ? -1 : 1));
}

/** Every file and folder below `folder`, parents first. `enter` can keep the walk out of a folder. */
export function* walk(
  repository: Repository,
  folder: string,
  enter: (folder: string) => boolean = () => true,
): Generator<FolderEntry & { path: string }> {
  for (const entry of entriesOf(repository, folder)) {
    if (entry.name === ".git") continue;
    const path = inFolder(folder, entry.name);
    yield { ...entry, path };
    if (entry.isFolder && enter(path)) yield* walk(repository, path, enter);
  }
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

export function exists(repository: Repository, path: string): boolean {
  return repository.list(path) !== undefined || repository.read(path) !== undefined;
}
