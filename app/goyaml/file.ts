import { InputError } from "../errors/input.ts";
import { markedEncoding, type TextFile } from "../text/encoding.ts";

/** A user's values or cluster file. */
export function yamlFile(name: string, bytes: Uint8Array): TextFile {
  const encoding = markedEncoding(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return { name, text, ...(encoding && { encoding }) };
  } catch {
    throw new InputError(`${name} is not ${encoding?.toUpperCase() ?? "UTF-8"} text; save it as UTF-8`);
  }
}
