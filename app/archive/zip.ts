import { type ZippableFile, zipSync } from "fflate";
import type { Files } from "./types.ts";

/** Only a zip that says it was made on Unix has file modes, in the upper half of its attributes. */
const UNIX = 3;

/** Scripts in it are executable. */
export function zipFiles(files: Files): Uint8Array<ArrayBuffer> {
  const entries = Array.from(files, ([path, bytes]): [string, ZippableFile] => {
    const mode = path.endsWith(".sh") ? 0o100755 : 0o100644;
    return [path, [bytes, { os: UNIX, attrs: mode * 0x10000 }]];
  });
  return zipSync(Object.fromEntries(entries), { level: 0 }).slice();
}
