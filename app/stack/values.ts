// The ways in which Argo CD, Flux and kustomize give a chart its values.
import { fromJson } from "../gotemplate/value.ts";
import { writeYaml } from "../goyaml/write.ts";
import { isObject } from "../json/value.ts";
import type { YamlDocument } from "../repository/documents.ts";
import { readText } from "../repository/files.ts";
import type { Place } from "../repository/place.ts";
import type { Repository } from "../repository/repository.ts";
import type { ChartReference, PlacedValues } from "./types.ts";

/** Values that are written as a map or as text inside another file; none if they are empty. */
export function inlineValues({ content, placeOf }: YamlDocument, name: string): PlacedValues[] {
  const isFilled = isObject(content) && Object.keys(content).length > 0;
  const text = typeof content === "string" ? content : isFilled ? writeYaml(fromJson(content)) : "";
  return text ? [{ source: { kind: "file", name, text }, at: placeOf() }] : [];
}

export function valuesFile(repository: Repository, path: string, at: Place): PlacedValues {
  return { source: { kind: "file", ...readText(repository, path, at) }, at };
}

/** From an address that ends in the chart's name. */
export function ociChart(address: string, version: string): ChartReference {
  const [, repository = "", name = ""] = /^(.*)\/([^/]+)\/*$/.exec(address) ?? [];
  return { kind: "remote", repository, name, version };
}
