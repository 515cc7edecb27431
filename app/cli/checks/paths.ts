import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";

export function withSlashes(location: string): string {
  return location.replaceAll(path.sep, "/");
}

/** From the working folder if it is below that, and otherwise as it was given. */
export function wayTo(location: string): string {
  const relative = path.relative(".", location);
  return withSlashes(relative.startsWith("..") ? path.join(location, ".") : relative) || ".";
}

/** With links resolved, as Git gives paths, if there is such a file. */
export function absolute(location: string): string {
  return existsSync(location) ? realpathSync.native(location) : path.resolve(location);
}

export function isFile(location: string): boolean {
  return existsSync(location) && statSync(location).isFile();
}
