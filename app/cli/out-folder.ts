import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { safePath } from "../archive/paths.ts";
import type { Files } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { attempt } from "./disk.ts";

/** Refuses a folder where writing could overwrite something, or change one of the charts in `inputs`. */
export function checkOutFolder(folder: string, inputs: string[]): void {
  if (existsSync(folder) && attempt(`use --out ${folder}`, () => readdirSync(folder)).length > 0)
    throw new InputError(`--out ${folder} is not empty; give a new or empty folder`);
  const holder = inputs.find((input) =>
    `${realPath(folder)}${path.sep}`.startsWith(realPath(input) + path.sep),
  );
  if (holder)
    throw new InputError(
      `--out ${folder} is inside ${holder}, which is never changed; give a folder outside it`,
    );
}

/** Also of a path whose end does not exist yet. */
function realPath(location: string): string {
  const absolute = path.resolve(location);
  const parent = path.dirname(absolute);
  if (existsSync(absolute)) return realpathSync(absolute);
  return parent === absolute ? absolute : path.join(realPath(parent), path.basename(absolute));
}

/** Writes all the files or none: they get their names only once each is whole. */
export function writeFolder(folder: string, files: Files): void {
  const unfinished = path.join(folder, ".unfinished");
  const made = attempt(`write ${folder}`, () => mkdirSync(unfinished, { recursive: true }));
  try {
    for (const [name, bytes] of files) {
      // A chart's name is part of a file's, so it is not trusted.
      const relative = safePath("The fix", name);
      const file = path.join(unfinished, relative);
      attempt(`write ${path.join(folder, relative)}`, () => {
        mkdirSync(path.dirname(file), { recursive: true });
        writeFileSync(file, bytes, { flag: "wx", mode: name.endsWith(".sh") ? 0o777 : 0o666 });
      });
    }
  } catch (error) {
    rmSync(made ?? unfinished, { recursive: true, force: true });
    throw error;
  }
  attempt(`write ${folder}`, () => {
    for (const name of readdirSync(unfinished))
      renameSync(path.join(unfinished, name), path.join(folder, name));
    rmdirSync(unfinished);
  });
}
