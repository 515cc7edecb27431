// What helmfile hands to Helm as `--values` and `--set`, and the patches that it lays over the output.
import { type Value, isMap, toJson } from "../../gotemplate/value.ts";
import { readYamlDocuments } from "../../goyaml/read.ts";
import { writePrettyYaml } from "../../goyaml/write.ts";
import type { ValueSource } from "../../helm/types.ts";
import { type Json, field, isObject } from "../../json/value.ts";
import { textIfThere } from "../../repository/files.ts";
import type { Place } from "../../repository/place.ts";
import { STAND_IN } from "../../repository/stand-ins.ts";
import type { ChartRelease, PlacedValues } from "../types.ts";
import { type Entry, entryAt, itemsAt, textOf, valueOf } from "./entries.ts";
import { pathOf } from "./paths.ts";
import { textWithoutReferences, withoutReferences } from "./secrets.ts";
import { type ValuesScope, mapIn, readFiles, readSecrets } from "./values-files.ts";
import { parsing } from "./yaml.ts";

export function valuesOf(scope: ValuesScope, release: Entry): PlacedValues[] {
  const { reading } = scope;
  const written = (name: string, values: Value, at: Place): ValueSource => ({
    kind: "file",
    name,
    text: writePrettyYaml(withoutReferences(reading, values, at)),
  });
  const file = (entry: Entry): ValueSource[] => {
    const { at } = entry;
    if (entry.content instanceof Map) return [written(`${at.file}:${at.line}`, valueOf(entry), at)];
    return readFiles(scope, textOf(release, "valuesPathPrefix") + textOf(entry), at, (passage, name) => {
      if (passage.text.includes("ref+")) return written(name, mapIn(passage), passage.placeOf(1));
      if (parsing(passage, readYamlDocuments).some((document) => !isObject(document))) mapIn(passage);
      return { kind: "file", name, text: passage.text };
    });
  };
  const secret = (entry: Entry): ValueSource[] =>
    readSecrets(scope, entry).map((map) => written(entry.text || entry.at.file, map, entry.at));
  const variable = (entry: Entry): ValueSource[] => {
    reading.standIn(`the variable ${textOf(entry, "value")}`, "Stowage reads no variables.", entry.at);
    return [{ kind: "set", text: `${escaped(textOf(entry, "name"))}=${STAND_IN}` }];
  };
  const each = (key: string, read: (entry: Entry) => ValueSource[]): PlacedValues[] =>
    itemsAt(release, key).flatMap((entry) => read(entry).map((source) => ({ source, at: entry.at })));
  return [
    ...each("values", file),
    ...each("secrets", secret),
    ...each("set", (entry) => setFlag(scope, entry, "set")),
    ...each("setString", (entry) => setFlag(scope, entry, "set-string")),
    ...each("env", variable),
  ];
}

function escaped(text: string): string {
  return text.replace(/[{},]/g, "\\$&");
}

/** An empty value sets nothing. */
function setFlag({ reading, folder }: ValuesScope, entry: Entry, kind: "set" | "set-string"): ValueSource[] {
  const { at } = entry;
  const name = escaped(textOf(entry, "name"));
  const value = (text: string): string => escaped(textWithoutReferences(reading, text, at));
  if (textOf(entry, "value")) return [{ kind, text: `${name}=${value(textOf(entry, "value"))}` }];
  if (textOf(entry, "file")) {
    const path = pathOf(folder, textOf(entry, "file"), at);
    const file = textIfThere(reading.repository, path, at);
    if (file) return [{ kind: "set-file", text: `${name}=${escaped(path)}`, files: [file] }];
    reading.standIn(`the file ${path}`, "It is not in the repository.", at);
    return [{ kind, text: `${name}=${STAND_IN}` }];
  }
  const items = itemsAt(entry, "values").map((item) => value(textOf(item)));
  return items.length > 0 ? [{ kind, text: `${name}={${items.join(",")}}` }] : [];
}

export function postRenderersOf(scope: ValuesScope, release: Entry): ChartRelease["postRenderers"] {
  const patches = (key: string, asPatch: (document: Json) => Json): ChartRelease["postRenderers"] =>
    itemsAt(release, key).map((entry) => {
      const inline = valueOf(entry);
      const documents = isMap(inline)
        ? [toJson(inline)]
        : readFiles(scope, textOf(entry), entry.at, (passage) => parsing(passage, readYamlDocuments)).flat();
      return { kustomization: { patches: documents.map(asPatch) }, at: entry.at };
    });
  const namespace = entryAt(release, "forceNamespace");
  return [
    ...(namespace ? [{ kustomization: { namespace: namespace.text }, at: namespace.at }] : []),
    ...patches("strategicMergePatches", (patch) => ({ patch: JSON.stringify(patch) })),
    ...patches("jsonPatches", (patch) => ({
      target: field(patch, "target"),
      patch: JSON.stringify(field(patch, "patch") ?? []),
    })),
  ];
}
