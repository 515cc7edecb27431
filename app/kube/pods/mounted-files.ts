// The files that a pod is given from ConfigMaps and Secrets.
import { Budget } from "../../archive/budget.ts";
import { WEB_CODECS, readUpTo } from "../../archive/codecs.ts";
import { unpack } from "../../archive/unpack.ts";
import { TextCache } from "../../collections/text-cache.ts";
import { readYamlDocuments } from "../../goyaml/read.ts";
import { at, isObject, listAt, textAt } from "../../json/value.ts";
import { bytesOfBinary, toBytes, toText } from "../../text/encoding.ts";
import { containersOf } from "../admission/pods.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { objectAt } from "../edit.ts";
import { expandList } from "../objects.ts";
import type { KubeObject } from "../types.ts";
import { coreRef, fileSourcesOf } from "./requirements.ts";

export interface MountedFile {
  path: string;
  /** As the object stores it: text, or base64. */
  content: string;
}

export function mountedFiles(cluster: Cluster, pod: KubeObject, namespace: string): MountedFile[] {
  const mounts = containersOf(pod).flatMap(({ value }) => listAt(value, "volumeMounts"));
  return listAt(pod, "spec", "volumes").flatMap((volume) => {
    const files = fileSourcesOf(volume).flatMap(({ kind, name, source }) => {
      const holder = cluster.find(coreRef(kind, namespace, name))?.object;
      const data = { ...objectAt(holder, "data"), ...objectAt(holder, "binaryData") };
      const items = listAt(source, "items");
      return (items.length > 0 ? items : Object.keys(data).map((key) => ({ key, path: key }))).map(
        (item) => ({ path: textAt(item, "path"), content: textAt(data, textAt(item, "key")) }),
      );
    });
    return mounts
      .filter((mount) => at(mount, "name") === at(volume, "name"))
      .flatMap((mount) => {
        const [root, part] = [textAt(mount, "mountPath").replace(/\/$/, ""), textAt(mount, "subPath")];
        return files
          .filter(({ path }) => !part || path === part)
          .map(({ path, content }) => ({ path: part ? root : `${root}/${path}`, content }));
      });
  });
}

/** Far more than any chart's CRDs, which have to fit a release. */
const MAX_UNPACKED = 32 * 2 ** 20;
const MAX_LAYERS = 4;

async function bunzip(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  const { default: unbzip2 } = await import("@openpgp/unbzip2-stream");
  return readUpTo(unbzip2(new Blob([bytes as BlobPart]).stream()), MAX_UNPACKED);
}

/** Takes off base64, gzip, bzip2 and tar, in any order. The content tells which. */
async function textsIn(bytes: Uint8Array | undefined, layers = 0): Promise<string[]> {
  if (!bytes || layers > MAX_LAYERS) return [];
  const inside = (inner: Uint8Array | undefined): Promise<string[]> => textsIn(inner, layers + 1);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return inside(await WEB_CODECS.gunzip(bytes, MAX_UNPACKED));
  const text = toText(bytes);
  if (text.startsWith("BZh")) return inside(await bunzip(bytes));
  if (toText(bytes.subarray(257, 262)) === "ustar") {
    const { entries } = await unpack("", bytes, new Budget(""), WEB_CODECS);
    return entries.map((entry) => toText(entry.bytes));
  }
  return /[^A-Za-z0-9+/=\s]/.test(text) ? [text] : inside(bytesOfBinary(atob(text)));
}

async function readManifests(content: string): Promise<KubeObject[]> {
  const texts = await textsIn(toBytes(content));
  return texts.flatMap((text) => readYamlDocuments(text).filter(isObject).flatMap(expandList));
}

// What cannot be unpacked or parsed holds no object that is known.
const manifests = new TextCache(4 * 2 ** 20, (content) => readManifests(content).catch(() => []));

export function objectsIn(content: string): Promise<KubeObject[]> {
  return manifests.get(content);
}
