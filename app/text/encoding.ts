export interface TextFile {
  name: string;
  text: string;
  /** Unless it was saved as UTF-8. */
  encoding?: Utf16;
}

type Utf16 = "utf-16le" | "utf-16be";

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** UTF-8, less a leading byte order mark. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** YAML may be UTF-16 after a byte order mark, which is how PowerShell's `>` saves it. */
export function markedEncoding([first, second]: Uint8Array): Utf16 | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** A file as an editor shows it. */
export function savedText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

export function toBytes(text: string): Uint8Array<ArrayBuffer> {
  return encoder.encode(text);
}

/** Whether the texts together take at most so many bytes in UTF-8. Most are too short to need encoding. */
export function fitsInBytes(texts: readonly string[], limit: number): boolean {
  const total = (size: (text: string) => number): number => texts.reduce((sum, text) => sum + size(text), 0);
  return total((text) => 3 * text.length) <= limit || total((text) => toBytes(text).length) <= limit;
}

/** From text with one character for each byte, as `atob` gives it. */
export function bytesOfBinary(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
