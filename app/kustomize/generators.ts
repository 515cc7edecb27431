// configMapGenerator and secretGenerator.
import { digestNow } from "../archive/digest.ts";
import { unless } from "../errors/unless.ts";
import { toBinary } from "../gotemplate/bytes.ts";
import { at, type Json, type JsonObject, canonicalJson, textAt } from "../json/value.ts";
import { objectAt, withMetadata } from "../kube/edit.ts";
import type { KubeObject } from "../kube/types.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../repository/documents.ts";
import { readText, resolvePath } from "../repository/files.ts";
import { MissingFile, RepositoryError } from "../repository/place.ts";
import { baseName, type Repository } from "../repository/repository.ts";
import { toBytes } from "../text/encoding.ts";
import { idOf, nameOf, resourceOf, type Resources } from "./resources.ts";

export interface Generator {
  kind: "ConfigMap" | "Secret";
  entry: YamlDocument;
  /** The kustomization's `generatorOptions`. */
  shared: Json | undefined;
  folder: string;
}

export function generate(repository: Repository, resources: Resources, generator: Generator): void {
  const { kind, entry, shared } = generator;
  const options = at(entry.content, "options");
  const isSet = (key: string): boolean => at(options, key) === true || at(shared, key) === true;
  const pairs = (key: string): JsonObject => ({ ...objectAt(shared, key), ...objectAt(options, key) });
  const [name, namespace] = [textAt(entry.content, "name"), textAt(entry.content, "namespace")];
  const fields = filled({
    apiVersion: "v1",
    kind,
    metadata: filled({ name, namespace, labels: pairs("labels"), annotations: pairs("annotations") }),
    ...dataOf(repository, generator),
    type: kind === "Secret" ? textAt(entry.content, "type") || "Opaque" : "",
    immutable: isSet("immutable"),
  });
  const made: KubeObject = kind === "Secret" ? { data: {}, ...fields } : fields;
  const needsHash = !isSet("disableNameSuffixHash");
  const behavior = textAt(entry.content, "behavior");
  if (behavior !== "merge" && behavior !== "replace")
    return resources.add(resourceOf({ object: made, at: entry.placeOf(), patchedAt: [] }, needsHash));
  const [base] = resources.withId(idOf(made));
  if (!base) {
    if (resources.isPartial) return;
    throw new RepositoryError(entry.placeOf("behavior"), `there is no ${kind}/${name} to ${behavior}`);
  }
  const both = (...path: string[]): JsonObject => ({
    ...objectAt(base.object, ...path),
    ...objectAt(made, ...path),
  });
  base.object = filled({
    ...made,
    metadata: filled({
      name: nameOf(base.object),
      namespace: textAt(base.object, "metadata", "namespace"),
      labels: both("metadata", "labels"),
      annotations: both("metadata", "annotations"),
    }),
    ...(behavior === "merge" && { data: both("data"), binaryData: both("binaryData") }),
  });
  base.needsHash &&= needsHash;
  base.patchedAt = [...base.patchedAt, entry.placeOf()];
}

/** Less what is false or empty. */
function filled(map: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(map).filter(
      ([, value]) => value && (typeof value !== "object" || Object.keys(value).length > 0),
    ),
  );
}

function dataOf(repository: Repository, { kind, entry, folder }: Generator): JsonObject {
  const [data, binaryData] = [new Map<string, string>(), new Map<string, string>()];
  const add = (key: string, text: string): unknown =>
    data.set(key, kind === "Secret" ? btoa(toBinary(toBytes(text))) : text);
  for (const { content, placeOf } of [...itemsOf(entry, "envs"), partOf(entry, "env")]) {
    if (!content) continue;
    const { text } = readText(repository, resolvePath(folder, wordAt(content), placeOf()), placeOf());
    for (const [, key = "", value = ""] of text.matchAll(/^[ \t]*([^#=\s][^=\r\n]*)=?(.*)$/gm))
      add(key, value);
  }
  for (const { content } of itemsOf(entry, "literals")) {
    const [, key = "", value = ""] = /^([^=]*)=(.*)$/s.exec(wordAt(content)) ?? [];
    add(key, value.replace(/^(["'])(.*)\1$/s, "$2"));
  }
  for (const { content, placeOf } of itemsOf(entry, "files")) {
    const [, key, written = ""] = /^(?:([^=]*)=)?(.*)$/s.exec(wordAt(content)) ?? [];
    const path = resolvePath(folder, written, placeOf());
    const bytes = repository.read(path);
    if (!bytes) throw new MissingFile(placeOf(), `there is no file ${path}`);
    const text = utf8(bytes);
    if (text !== undefined) add(key ?? baseName(path), text);
    else (kind === "Secret" ? data : binaryData).set(key ?? baseName(path), btoa(toBinary(bytes)));
  }
  return { data: Object.fromEntries(data), binaryData: Object.fromEntries(binaryData) };
}

function utf8(bytes: Uint8Array): string | undefined {
  return unless(TypeError, () => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
}

/** Kustomize swaps these digits, so that no hash spells a word. */
const SWAPPED: Record<string, string> = { 0: "g", 1: "h", 3: "k", a: "m", e: "t" };

export function addHashes(resources: Resources): void {
  for (const resource of resources.all) {
    if (!resource.needsHash) continue;
    const { kind, type, data, binaryData, stringData } = resource.object;
    const hashed = {
      kind,
      name: "",
      data: data ?? "",
      ...filled({ type, binaryData, stringData }),
    };
    const json = canonicalJson(hashed).replace(
      /[<>&\u2028\u2029]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const hash = digestNow(toBytes(json))
      .slice(0, 10)
      .replace(/./g, (digit) => SWAPPED[digit] ?? digit);
    resources.update(
      resource,
      withMetadata(resource.object, "name", `${nameOf(resource.object)}-${hash}`),
      true,
    );
  }
}
