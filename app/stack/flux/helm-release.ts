import { digestNow } from "../../archive/digest.ts";
import { at, type Json, textAt } from "../../json/value.ts";
import { readInline } from "../../kustomize/patch.ts";
import { transformationsOf } from "../../kustomize/kustomization.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../../repository/documents.ts";
import { asDocument, type Manifest } from "../../repository/manifest.ts";
import { STAND_IN, withoutEncryption } from "../../repository/stand-ins.ts";
import { toBytes } from "../../text/encoding.ts";
import { type Context, contextOf } from "../context.ts";
import { elsewhere } from "../folders.ts";
import type { ChartReference, CrdsPolicy, HelmReleaseAction, Part, PlacedValues } from "../types.ts";
import { inlineValues, ociChart, valuesFile } from "../values.ts";
import { commonMetadata, fluxPart, homeOf, isOn } from "./common.ts";
import { dataOf } from "./data.ts";
import { findSource, locate } from "./sources.ts";

const MAX_RELEASE_NAME = 53;
const POLICIES: CrdsPolicy[] = ["Skip", "Create", "CreateReplace"];

/** A HelmRelease as a part with one chart. Alone, whatever it refers to is listed as unread. */
export function readHelmRelease(manifest: Manifest, context: Context = contextOf()): Part {
  const { repository } = context;
  const spec = partOf(asDocument(repository, manifest), "spec");
  const { content } = spec;
  const [home, target] = [homeOf(manifest), textAt(content, "targetNamespace")];
  const part = fluxPart(manifest, spec, target || home, {
    kind: "helm-release",
    createNamespace: isOn(content, "install", "createNamespace"),
    install: actionOf(at(content, "install"), isOn(content, "install", "skipCRDs") ? "Skip" : "Create"),
    upgrade: actionOf(at(content, "upgrade"), "Skip"),
  });
  const template = templateOf(context, spec, home);
  const chart = chartOf(context, template, at(content, "chartRef"));
  part.charts.push({
    chart,
    at: at(content, "chartRef") ? spec.placeOf("chartRef") : spec.placeOf("chart", "spec", "chart"),
    releaseName: shortened(textAt(content, "releaseName") || (target ? `${target}-${part.name}` : part.name)),
    namespace: part.namespace,
    values: [
      ...chartValues(context, template, chart, part),
      ...itemsOf(spec, "valuesFrom").flatMap((reference) => valuesFrom(context, reference, home, part)),
      ...inlineValues(partOf(spec, "values"), `values of HelmRelease/${part.name}`),
    ],
    postRenderers: [
      ...itemsOf(spec, "postRenderers").flatMap((each) =>
        transformationsOf({ repository, folder: "", layers: [partOf(each, "kustomize")] }),
      ),
      ...commonMetadata(spec),
    ],
  });
  return part;
}

function actionOf(action: Json | undefined, crds: CrdsPolicy): HelmReleaseAction {
  const apply = at(action, "serverSideApply");
  const retriesForever = textAt(action, "strategy", "name") === "RetryOnFailure";
  return {
    crds: POLICIES.find((policy) => policy === at(action, "crds")) ?? crds,
    wait: !isOn(action, "disableWait"),
    waitForJobs: !isOn(action, "disableWaitForJobs"),
    hooks: !isOn(action, "disableHooks"),
    takeOwnership: !isOn(action, "disableTakeOwnership"),
    openApiValidation: !isOn(action, "disableOpenAPIValidation"),
    schemaValidation: !isOn(action, "disableSchemaValidation"),
    force: isOn(action, "force"),
    ...(apply !== undefined &&
      apply !== "auto" && { serverSideApply: apply === true || apply === "enabled" }),
    retries: retriesForever ? -1 : Number(at(action, "remediation", "retries") ?? 0),
    ...(retriesForever && { retryOnFailure: true }),
    ...(isOn(action, "remediation", "remediateLastFailure") && { remediateLastFailure: true }),
    ...(isOn(action, "preserveValues") && { preserveValues: true }),
  };
}

function shortened(name: string): string {
  return name.length <= MAX_RELEASE_NAME
    ? name
    : `${name.slice(0, 40)}-${digestNow(toBytes(name)).slice(0, 12)}`;
}

/** The spec of a HelmChart, and its namespace. */
interface ChartTemplate extends YamlDocument {
  home: string;
}

function templateOf(context: Context, spec: YamlDocument, home: string): ChartTemplate {
  const reference = at(spec.content, "chartRef");
  const namespace = textAt(reference, "namespace") || home;
  const helmChart =
    textAt(reference, "kind") === "HelmChart" &&
    context.find("HelmChart", namespace, textAt(reference, "name"));
  return {
    ...(helmChart
      ? partOf(asDocument(context.repository, helmChart), "spec")
      : partOf(spec, "chart", "spec")),
    home: namespace,
  };
}

function chartOf(
  context: Context,
  { content, placeOf, home }: ChartTemplate,
  chartRef: Json | undefined,
): ChartReference {
  const [name, reference] = [textAt(content, "chart"), at(content, "sourceRef")];
  if (!name) {
    const source = findSource(context, chartRef, home);
    const [address, version] = [
      textAt(source, "spec", "url"),
      wordAt(source, "spec", "ref", "semver") || wordAt(source, "spec", "ref", "tag"),
    ];
    if (address) return ociChart(address, version === "latest" ? "" : version.replaceAll("_", "+"));
    const { path } = source ? locate(context, chartRef, home, "", placeOf()) : { path: undefined };
    return path === undefined
      ? { kind: "remote", repository: "", name: textAt(chartRef, "name"), version: "" }
      : { kind: "local", path };
  }
  if (textAt(reference, "kind") === "HelmRepository") {
    const repository = textAt(findSource(context, reference, home), "spec", "url");
    return { kind: "remote", repository, name, version: wordAt(content, "version").replace(/^\*$/, "") };
  }
  const { path, address, source } = locate(context, reference, home, name, placeOf("chart"));
  if (path !== undefined) return { kind: "local", path };
  const revisions = ["commit", "name", "semver", "tag", "branch"].map((key) =>
    wordAt(source, "spec", "ref", key),
  );
  return { kind: "git", repository: address, path: name, revision: revisions.find(Boolean) ?? "" };
}

/** `valuesFiles` are in the chart if that is from a Helm repository, and otherwise anywhere in its source. */
function chartValues(
  context: Context,
  template: ChartTemplate,
  chart: ChartReference,
  part: Part,
): PlacedValues[] {
  const optional = isOn(template.content, "ignoreMissingValuesFiles");
  return itemsOf(template, "valuesFiles").flatMap(({ content, placeOf }): PlacedValues[] => {
    const [written, place] = [wordAt(content), placeOf()];
    if (chart.kind === "remote") return [{ chartFile: written, optional, at: place }];
    const { path, address } = locate(
      context,
      at(template.content, "sourceRef"),
      template.home,
      written,
      place,
    );
    if (path !== undefined) return [valuesFile(context.repository, path, place)];
    if (!optional) part.unread.push(elsewhere(written, address, place, "values"));
    return [];
  });
}

function valuesFrom(
  context: Context,
  { content, placeOf }: YamlDocument,
  home: string,
  part: Part,
): PlacedValues[] {
  const [key, targetPath] = [textAt(content, "valuesKey") || "values.yaml", textAt(content, "targetPath")];
  const name = `${key} of ${textAt(content, "kind")}/${textAt(content, "name")}`;
  const found = dataOf(context, content, home);
  const text = found === "unknown" ? undefined : found.data.get(key);
  const place = placeOf();
  if (text === undefined && found !== "unknown" && isOn(content, "optional")) return [];
  if (text === undefined || text === STAND_IN) {
    const why = text ? "It is encrypted." : "The repository does not hold it.";
    if (!targetPath) {
      part.unread.push({ what: `the values in ${name}`, why, at: place, maySupply: "values" });
      return [];
    }
    part.standIns.push({ what: `the value ${targetPath}, from ${name}`, why, at: place });
  }
  if (targetPath) {
    const value = text ?? STAND_IN;
    if (isOn(content, "literal"))
      return [{ source: { kind: "set-literal", text: `${targetPath}=${value}` }, at: place }];
    const quoted = /^(["'])(.*)\1$/s.exec(value)?.[2];
    return [
      {
        source: {
          kind: quoted === undefined ? "set" : "set-string",
          text: `${targetPath}=${quoted ?? value}`,
        },
        at: place,
      },
    ];
  }
  if (!text?.includes("ENC[")) return inlineValues({ content: text ?? "", placeOf }, name);
  part.standIns.push({
    what: `the encrypted values in ${name}`,
    why: "Stowage never decrypts them.",
    at: place,
  });
  return inlineValues({ content: withoutEncryption(readInline(text, place)[0] ?? null), placeOf }, name);
}
