import { InputError } from "../input/errors.ts";
import type { TextFile } from "../input/text.ts";

/** A user's YAML file. YAML may be UTF-16 after a byte order mark, which is how PowerShell's `>` saves it. */
export function yamlFile(name: string, bytes: Uint8Array): TextFile {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return { name, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    throw new InputError(`${name} is not ${encoding.toUpperCase()} text; save it as UTF-8`);
  }
}
