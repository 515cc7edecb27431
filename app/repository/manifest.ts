import { EVENT_ID } from "js-yaml";
import { getOrInsert } from "../collections/get-or-insert.ts";
import { parseFirstDocument } from "../goyaml/events.ts";
import { readYaml } from "../goyaml/read.ts";
import { isObject, type Json, textAt, valueAt } from "../json/value.ts";
import { groupOf } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { itemsOf, readDocuments, type YamlDocument } from "./documents.ts";
import { readText } from "./files.ts";
import { type Place, RepositoryError } from "./place.ts";
import type { Repository } from "./repository.ts";

/** An object as its tool would send it, after every patch and variable. */
export interface Manifest {
  object: KubeObject;
  /** Where it is first written, or the generator that makes it. */
  at: Place;
  /** The patches that changed it, in order. The last one that sets a field is where to change that field. */
  patchedAt: Place[];
}

/** kubectl and Argo CD take `yes` and `off` for booleans, as Helm does; kustomize, and so Flux, for strings. */
export type Dialect = "kubectl" | "kustomize";

const OLD_BOOLEAN = "(?:[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)";
const MAY_HOLD_ONE = new RegExp(`(?:^|[-:,[{])[ \\t]*${OLD_BOOLEAN}[ \\t]*(?:[:,\\]}#]|$)`, "m");
const IS_ONE = new RegExp(`^${OLD_BOOLEAN}$`);

export function readYamlAsKustomize(text: string): Json {
  if (!MAY_HOLD_ONE.test(text)) return readYaml(text);
  const { source, events } = parseFirstDocument(text);
  let [quoted, from] = ["", 0];
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR) continue;
    const word = source.slice(event.valueStart, event.valueEnd);
    if (!IS_ONE.test(word) || /["']/.test(source[event.valueStart - 1] ?? "")) continue;
    quoted += `${source.slice(from, event.valueStart)}"${word}"`;
    from = event.valueEnd;
  }
  return readYaml(quoted + source.slice(from));
}

const parsed = new WeakMap<Repository, Map<string, Partial<Record<Dialect, YamlDocument[]>>>>();

/** The documents of a file that is named `at` some place. A base that many overlays share is parsed once. */
export function documentsIn(
  repository: Repository,
  path: string,
  at: Place,
  dialect: Dialect,
): YamlDocument[] {
  const files = parsed.get(repository) ?? new Map<string, Partial<Record<Dialect, YamlDocument[]>>>();
  const file = files.get(path) ?? {};
  parsed.set(repository, files.set(path, file));
  const read = dialect === "kustomize" ? readYamlAsKustomize : readYaml;
  return (file[dialect] ??= readDocuments(readText(repository, path, at), read));
}

export function filesParsed(repository: Repository): string[] {
  return [...(parsed.get(repository)?.keys() ?? [])];
}

export function isKubeObject(content: Json): boolean {
  return textAt(content, "apiVersion") !== "" && textAt(content, "kind") !== "";
}

export function isKind({ object }: Manifest, group: string, ...kinds: string[]): boolean {
  return kinds.includes(textAt(object, "kind")) && groupOf(textAt(object, "apiVersion")) === group;
}

/** The objects of these documents, with lists taken apart. */
export function manifestsOf(documents: readonly YamlDocument[]): Manifest[] {
  return documents.flatMap((document) => {
    const { content, placeOf } = document;
    if (Array.isArray(content)) return manifestsOf(itemsOf(document));
    if (!isObject(content) || !isKubeObject(content))
      throw new RepositoryError(
        placeOf(),
        "this is not a Kubernetes object: it needs an apiVersion and a kind",
      );
    if (textAt(content, "kind").endsWith("List") && "items" in content)
      return manifestsOf(itemsOf(document, "items"));
    return [{ object: content, at: placeOf(), patchedAt: [] }];
  });
}

/**
 * An object as a document, whose `placeOf` leads to where a field got its value: the last patch that sets it,
 * or else the object itself. A patch that is written as a string is one place.
 */
export function asDocument(repository: Repository, { object, at, patchedAt }: Manifest): YamlDocument {
  const inside = (place: Place, path: (string | number)[]): Place | undefined => {
    const { kustomize, kubectl } = parsed.get(repository)?.get(place.file) ?? {};
    const document = byNumber(kustomize ?? kubectl ?? []).get(place.document);
    const written = valueAt(document?.content, place.path);
    if (place !== at && !sets(written, path)) return undefined;
    return isObject(written) ? document?.placeOf(...place.path, ...path) : place;
  };
  return {
    content: object,
    placeOf(...path) {
      if (path.length === 0) return at;
      const patch = patchedAt.findLast((place) => inside(place, path));
      return inside(patch ?? at, path) ?? at;
    },
  };
}

const numbered = new WeakMap<YamlDocument[], Map<number, YamlDocument>>();

function byNumber(documents: YamlDocument[]): Map<number, YamlDocument> {
  return getOrInsert(
    numbered,
    documents,
    () => new Map(documents.map((each) => [each.placeOf().document, each])),
  );
}

function sets(written: Json | undefined, path: (string | number)[]): boolean {
  const patch = typeof written === "string" ? readYaml(written) : written;
  if (!Array.isArray(patch)) return valueAt(patch, path) !== undefined;
  const pointer = `/${path.join("/")}/`;
  return patch
    .map((operation) => `${textAt(operation, "path")}/`)
    .some((changed) => changed.startsWith(pointer) || pointer.startsWith(changed));
}
