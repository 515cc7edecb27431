import { at, textAt, textsAt } from "../../json/value.ts";
import { shownAddress } from "../../repository/address.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../../repository/documents.ts";
import { readText, resolvePath } from "../../repository/files.ts";
import { glob } from "../../repository/glob.ts";
import { RepositoryError } from "../../repository/place.ts";
import { STAND_IN } from "../../repository/stand-ins.ts";
import type { Context } from "../context.ts";
import { elsewhere } from "../folders.ts";
import type { ChartReference, ChartRelease, Part, PlacedValues } from "../types.ts";
import { inlineValues, valuesFile } from "../values.ts";

/** One source of an Application, among all of them. */
export interface HelmSource {
  part: Part;
  source: YamlDocument;
  sources: YamlDocument[];
  context: Context;
}

export function helmRelease(scope: HelmSource, chart: ChartReference): ChartRelease {
  const { part, source } = scope;
  const helm = partOf(source, "helm");
  const { content } = helm;
  return {
    chart,
    at: source.placeOf(at(source.content, "chart") ? "chart" : "path"),
    releaseName: textAt(content, "releaseName") || part.name,
    namespace: textAt(content, "namespace") || part.namespace || "default",
    values: [
      ...itemsOf(helm, "valueFiles").flatMap((file) => valueFiles(scope, chart, file)),
      // `valuesObject` takes the place of `values`; the two are not merged.
      ...inlineValues(
        partOf(helm, at(content, "valuesObject") ? "valuesObject" : "values"),
        `values of Application/${part.name}`,
      ),
      ...itemsOf(helm, "parameters").map((parameter) => parameterOf(scope, parameter)),
      ...itemsOf(helm, "fileParameters").flatMap((parameter) => fileParameter(scope, chart, parameter)),
    ],
    postRenderers: [],
    skipCrds: at(content, "skipCrds") === true,
    skipSchemaValidation: at(content, "skipSchemaValidation") === true,
    kubeVersion: wordAt(content, "kubeVersion") || undefined,
    apiVersions: textsAt(content, "apiVersions"),
  };
}

/** With Argo CD's build environment filled in. Any other variable is empty. */
function expanded({ part, source }: HelmSource, text: string): string {
  const variables = new Map([
    ["$", "$"],
    ["ARGOCD_APP_NAME", part.name],
    ["ARGOCD_APP_NAMESPACE", part.namespace],
    ["ARGOCD_APP_PROJECT_NAME", textAt(part.declaredBy?.object, "spec", "project")],
    ["ARGOCD_APP_SOURCE_PATH", textAt(source.content, "path")],
    ["ARGOCD_APP_SOURCE_REPO_URL", textAt(source.content, "repoURL")],
    ["ARGOCD_APP_SOURCE_TARGET_REVISION", wordAt(source.content, "targetRevision")],
  ]);
  return text.replace(/\$(?:\{(\w+)\}|(\w+|\$))/g, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? "";
    if (!/^(?:ARGOCD_APP_REVISION|KUBE_)/.test(name)) return variables.get(name) ?? "";
    part.standIns.push({
      what: `the variable ${name}`,
      why: "Only Argo CD knows it.",
      at: source.placeOf("helm"),
    });
    return STAND_IN;
  });
}

function parameterOf(scope: HelmSource, { content, placeOf }: YamlDocument): PlacedValues {
  const value = expanded(scope, wordAt(content, "value"));
  const escaped = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, "\\,");
  const kind = at(content, "forceString") === true ? "set-string" : "set";
  return { source: { kind, text: `${textAt(content, "name")}=${escaped}` }, at: placeOf() };
}

/** A path of this checkout, a path inside a chart that is not here, or nothing if it is noted as unread. */
function locate(
  scope: HelmSource,
  chart: ChartReference,
  { content, placeOf }: YamlDocument,
): { path?: string; inChart?: string } {
  const { part, source, sources, context } = scope;
  const place = placeOf();
  const [, name, rest = ""] = /^\$([\w-]+)\/(.*)$/s.exec(wordAt(content)) ?? [];
  const referred = name === undefined ? undefined : sources.find((each) => at(each.content, "ref") === name);
  if (name !== undefined && !referred && !name.startsWith("ARGOCD_"))
    throw new RepositoryError(place, `no source of this Application has "ref: ${name}"`);
  const written = expanded(scope, referred ? rest : wordAt(content));
  const address = textAt((referred ?? source).content, "repoURL");
  if (written.includes("://")) {
    const why = "It comes through the network or a plugin, and Stowage uses neither.";
    part.unread.push({ what: `the values in ${shownAddress(written)}`, why, at: place, maySupply: "values" });
    return {};
  }
  if (referred && context.origin.is(address)) return { path: resolvePath("", written, place) };
  if (!referred && chart.kind === "local")
    return { path: resolvePath(written.startsWith("/") ? "" : chart.path, written, place) };
  if (!referred && !/^(?:\/|\.\.\/)/.test(written)) return { inChart: resolvePath("", written, place) };
  part.unread.push(elsewhere(written, address, place, "values"));
  return {};
}

function valueFiles(scope: HelmSource, chart: ChartReference, file: YamlDocument): PlacedValues[] {
  const { repository } = scope.context;
  const optional = at(scope.source.content, "helm", "ignoreMissingValueFiles") === true;
  const { path, inChart } = locate(scope, chart, file);
  if (path === undefined) return inChart ? [{ chartFile: inChart, optional, at: file.placeOf() }] : [];
  const paths = /[*?[]/.test(path)
    ? glob(repository, path)
        .filter(({ isFolder }) => !isFolder)
        .map((each) => each.path)
    : [path];
  return paths
    .filter((each) => !optional || repository.read(each))
    .map((each) => valuesFile(repository, each, file.placeOf()));
}

function fileParameter(scope: HelmSource, chart: ChartReference, parameter: YamlDocument): PlacedValues[] {
  const [name, place] = [textAt(parameter.content, "name"), parameter.placeOf()];
  const { path } = locate(scope, chart, partOf(parameter, "path"));
  if (path === undefined)
    scope.part.standIns.push({
      what: `the value ${name}`,
      why: "Its file is not in this checkout.",
      at: place,
    });
  const text = path === undefined ? STAND_IN : readText(scope.context.repository, path, place).text;
  return [{ source: { kind: "set-literal", text: `${name}=${text}` }, at: place }];
}
