import { readYamlDocuments } from "../../goyaml/read.ts";
import { at, isObject, type Json, type JsonObject, listAt } from "../../input/json.ts";
import type { TextFile } from "../../input/text.ts";
import { keysOf, leavesOf } from "./leaves.ts";

/** In a CRD's definition, the fields that hold somebody's own text. */
const FREE_TEXT = new Set<string | number>(["description", "title", "default", "example", "conversion"]);

export function clusterObjects(files: TextFile[]): JsonObject[] {
  const unlist = (value: Json): JsonObject[] => {
    if (Array.isArray(at(value, "items"))) return listAt(value, "items").flatMap(unlist);
    return isObject(value) ? [value] : [];
  };
  return files.flatMap(({ text }) => readYamlDocuments(text).flatMap(unlist));
}

/**
 * Splits an object into what a report may show and what it may not. Kinds, and the names, versions and fields
 * that a CRD defines, are what a report is about; the rest is the cluster's own.
 */
export function splitContent(object: JsonObject): { open: string[]; texts: string[]; keys: string[] } {
  const isCrd = object.kind === "CustomResourceDefinition";
  const isOpen = ([top, ...rest]: (string | number)[]): boolean =>
    top === "apiVersion" ||
    top === "kind" ||
    (isCrd && top === "metadata" && rest[0] === "name") ||
    (isCrd && top === "spec" && !rest.some((part) => FREE_TEXT.has(part))) ||
    (isCrd && top === "status");
  const leaves = leavesOf(object);
  const { spec, status, metadata, ...others } = object;
  return {
    open: leaves.filter(({ path }) => isOpen(path)).map(({ text }) => text),
    texts: leaves.filter(({ path }) => !isOpen(path)).map(({ text }) => text),
    keys: keysOf([
      at(metadata, "labels") ?? null,
      at(metadata, "annotations") ?? null,
      isCrd ? null : { ...others, spec, status },
    ]),
  };
}
