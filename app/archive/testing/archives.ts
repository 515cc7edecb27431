import { gzipSync, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { toBytes, toText } from "../../text/encoding.ts";

const bytesOf = (content) => (typeof content === "string" ? toBytes(content) : content);

/** Content by path: text, bytes, or `{ link }` for a symbolic link. */
export function tar(files) {
  return packTar(
    Object.entries(files).map(([name, content]) =>
      typeof content.link === "string"
        ? { header: { name, size: 0, type: "symlink", linkname: content.link } }
        : { header: { name, size: bytesOf(content).length }, body: bytesOf(content) },
    ),
  );
}

export async function tgz(files) {
  return gzipSync(await tar(files), { level: 1 });
}

export function zip(files) {
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])),
  );
}

export function under(prefix, files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [prefix + path, content]));
}

export function texts(files) {
  return Object.fromEntries(Array.from(files, ([path, bytes]) => [path, toText(bytes)]));
}
