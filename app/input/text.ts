export interface TextFile {
  name: string;
  text: string;
}

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** UTF-8, less a leading byte order mark. */
export function toText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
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
