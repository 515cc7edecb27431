import { baseName, entriesOf, inFolder, type Repository } from "../repository/repository.ts";
import { savedText } from "../text/encoding.ts";

export const HELMFILE_NAME = /^helmfile\.(?:d|ya?ml(?:\.gotmpl)?)$/;

/** "" where there is none. Only for telling files apart: it refuses nothing. */
export function glimpse(repository: Repository, file: string): string {
  return savedText(repository.read(file) ?? new Uint8Array());
}

/** A state file, a folder of them, or a folder that holds one under its usual name. */
export function isHelmfile(repository: Repository, path: string): boolean {
  if (HELMFILE_NAME.test(baseName(path))) return true;
  if (!repository.list(path)) return isStateFile(repository, path);
  const entries = entriesOf(repository, path);
  const files = entries.filter(({ name, isFolder }) => !isFolder && /\.(?:ya?ml|gotmpl)$/.test(name));
  if (entries.some(({ name }) => HELMFILE_NAME.test(name))) return true;
  return files.length > 0 && files.every(({ name }) => isStateFile(repository, inFolder(path, name)));
}

export function isStateFile(repository: Repository, file: string): boolean {
  const text = glimpse(repository, file);
  if (/^kind:/m.test(text) || baseName(file).startsWith("kustomization.")) return false;
  return (
    /^(?:helmfiles|bases):/m.test(text) ||
    (/^releases:/m.test(text) && /^[ \t-]+(?:chart|inherit|<<):/m.test(text))
  );
}
