import { promisify } from "node:util";
import { gzip } from "node:zlib";

/** `#gzipped-length` for Node, whose web streams take longer to start than this does to finish. */
export async function gzippedLength(bytes: Uint8Array<ArrayBuffer>): Promise<number> {
  return (await promisify(gzip)(bytes, { chunkSize: 2 ** 18 })).length;
}
