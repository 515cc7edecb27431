import { existsIn, immutableJSONPatch, type JSONPatchDocument, parseJSONPointer } from "immutable-json-patch";
import { at, isObject, type Json, type JsonObject, sameJson, textAt } from "../json/value.ts";
import { withMetadata } from "../kube/edit.ts";
import type { KubeObject } from "../kube/types.ts";
import { readDocuments } from "../repository/documents.ts";
import { readYamlAsKustomize } from "../repository/manifest.ts";
import { type Place, RepositoryError } from "../repository/place.ts";
import { idOf, nameOf, type Resource, type Resources } from "./resources.ts";
import { select } from "./select.ts";
import { strategicMerge } from "./strategic-merge.ts";

/** The documents of YAML that is written as a string `at` some place. */
export function readInline(text: string, place: Place): Json[] {
  try {
    return readDocuments({ name: place.file, text }, readYamlAsKustomize).map(({ content }) => content);
  } catch (error) {
    if (!(error instanceof RepositoryError)) throw error;
    throw new RepositoryError(place, `in line ${error.place.line} of this text: ${error.reason}`);
  }
}

/** One entry of `patches`, whose `patch` is text, or what a file's document holds. */
export function applyPatch(resources: Resources, entry: Json, place: Place): void {
  const [written = null, target] = [at(entry, "patch"), at(entry, "target")];
  for (const patch of typeof written === "string" ? readInline(written, place) : [written]) {
    if (!isObject(patch) && !(Array.isArray(patch) && target))
      throw new RepositoryError(place, "a patch must be an object, or a list of operations with a target");
    const targets = target
      ? select(resources, target, place)
      : namedBy(resources, patch as JsonObject, place);
    for (const resource of targets) {
      const before = resource.object;
      const after = Array.isArray(patch) ? jsonPatch(before, patch, place) : merged(before, patch, entry);
      if (!after) resources.all.delete(resource);
      else resources.update(resource, after, Array.isArray(patch) || nameOf(after) !== nameOf(before));
      if (!sameJson(before, after)) resource.patchedAt = [...resource.patchedAt, place];
    }
  }
}

function namedBy(resources: Resources, patch: JsonObject, place: Place): Resource[] {
  const id = idOf(patch);
  const found = resources.withId(id);
  if (found.length === 1 || (found.length === 0 && resources.isPartial)) return found;
  const which = found.length === 0 ? "no" : "more than one";
  throw new RepositoryError(
    place,
    `kustomize has ${which} ${id.kind}/${id.name} for this patch; check its apiVersion, name and namespace`,
  );
}

/** A patch only says which object it is for: it renames none unless its options allow that. */
function merged(object: KubeObject, patch: JsonObject, entry: Json): KubeObject | undefined {
  const allows = (option: string): boolean => at(entry, "options", option) === true;
  const kind = (allows("allowKindChange") && patch.kind) || object.kind;
  const result = strategicMerge(object, { ...patch, apiVersion: object.apiVersion, kind });
  if (!result) return undefined;
  const named = allows("allowNameChange")
    ? result
    : withMetadata(result, "name", at(object, "metadata", "name"));
  return withMetadata(named, "namespace", at(object, "metadata", "namespace"));
}

function jsonPatch(object: KubeObject, operations: Json[], place: Place): KubeObject {
  return operations.reduce<KubeObject>((document, operation) => {
    const [op, path] = [textAt(operation, "op"), textAt(operation, "path")];
    try {
      const isThere = existsIn(document, parseJSONPointer(path));
      if (op === "remove" && !isThere) throw new Error("Path does not exist");
      // Kustomize's library lets `replace` add a key to a map.
      const applied = op === "replace" && !isThere ? { ...(operation as JsonObject), op: "add" } : operation;
      const result = immutableJSONPatch(document, [applied] as unknown as JSONPatchDocument);
      if (!isObject(result)) throw new Error("The result is no object");
      return result;
    } catch (error) {
      const name = `${textAt(object, "kind")}/${nameOf(object)}`;
      throw new RepositoryError(
        place,
        `"${op} ${path}" does not apply to ${name}: ${(error as Error).message}`,
      );
    }
  }, object);
}
