import { at, textAt, textsAt } from "../json/value.ts";
import type { InflatedChart } from "../kustomize/gathering.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../repository/documents.ts";
import { resolvePath } from "../repository/files.ts";
import type { Repository } from "../repository/repository.ts";
import type { ChartRelease, Part, PlacedValues } from "./types.ts";
import { inlineValues, valuesFile } from "./values.ts";

/** An entry of a kustomization's `helmCharts`, which is rendered as by `helm template`. */
export function inflatedChart(repository: Repository, inflated: InflatedChart, part: Part): ChartRelease {
  const { entry, folder, chartHome, transformations } = inflated;
  const { content, placeOf } = entry;
  const [name, version, address] = [
    textAt(content, "name"),
    wordAt(content, "version"),
    textAt(content, "repo"),
  ];
  const path = resolvePath(
    folder,
    `${chartHome}/${address && version ? `${name}-${version}/` : ""}${name}`,
    placeOf("name"),
  );
  const fileValues = (file: YamlDocument): PlacedValues[] => {
    const written = wordAt(file.content);
    if (!written.includes("://"))
      return written
        ? [valuesFile(repository, resolvePath(folder, written, file.placeOf()), file.placeOf())]
        : [];
    part.unread.push({
      what: `the values of ${name}`,
      why: "Stowage uses no network.",
      at: file.placeOf(),
      maySupply: "values",
    });
    return [];
  };
  const file = fileValues(partOf(entry, "valuesFile"));
  const inline = inlineValues(partOf(entry, "valuesInline"), `valuesInline of ${name}`);
  const merge = inline.length > 0 && textAt(content, "valuesMerge");
  const values =
    merge === "replace" ? inline : merge === "merge" ? [...inline, ...file] : [...file, ...inline];
  return {
    chart:
      address && !repository.list(path)
        ? { kind: "remote", repository: address, name, version }
        : { kind: "local", path },
    at: placeOf("name"),
    releaseName: textAt(content, "releaseName") || "release-name",
    namespace: textAt(content, "namespace") || inflated.namespace || "default",
    values: [...values, ...itemsOf(entry, "additionalValuesFiles").flatMap(fileValues)],
    postRenderers: transformations,
    skipCrds: at(content, "includeCRDs") !== true,
    kubeVersion: wordAt(content, "kubeVersion") || undefined,
    apiVersions: textsAt(content, "apiVersions"),
  };
}
