/** Imported as `#gzipped-length`, which package.json leads here in a browser, and to its twin in cli/ otherwise. */
export async function gzippedLength(bytes: Uint8Array<ArrayBuffer>): Promise<number> {
  const { readable, writable } = new CompressionStream("gzip");
  const writer = writable.getWriter();
  const [gzipped] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(bytes),
    writer.close(),
  ]);
  return gzipped.byteLength;
}
