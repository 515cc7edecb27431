import { at, isObject, textAt, textsAt } from "../../json/value.ts";
import { objectAt } from "../../kube/edit.ts";
import { groupOf, refOf } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { kustomizationIn } from "../../kustomize/kustomization.ts";
import { shownAddress } from "../../repository/address.ts";
import { itemsOf, partOf, wordAt, type YamlDocument } from "../../repository/documents.ts";
import { resolvePath } from "../../repository/files.ts";
import { asDocument, type Manifest } from "../../repository/manifest.ts";
import { topOf } from "../../repository/place.ts";
import { inFolder } from "../../repository/repository.ts";
import { type Context, contextOf, emptyPart } from "../context.ts";
import { elsewhere, isChart, unlessMissing } from "../folders.ts";
import type { Claim } from "../origin.ts";
import type { ApplicationOptions, ChartReference, Part } from "../types.ts";
import { ociChart } from "../values.ts";
import { helmRelease } from "./helm-source.ts";
import { addDirectory, addKustomize } from "./manifest-sources.ts";

const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?|)$/;
const TOOLS = ["plugin", "helm", "kustomize", "directory"] as const;

/** An Application as a part. Alone, whatever it takes from Git is a chart to be given, or is listed as unread. */
export function readApplication(manifest: Manifest, context: Context = contextOf()): Part {
  const application = asDocument(context.repository, manifest);
  const destination = at(manifest.object, "spec", "destination");
  const cluster = textAt(destination, "name") || textAt(destination, "server");
  const part: Part = {
    ...emptyPart(manifest, textAt(destination, "namespace"), optionsOf(manifest, context)),
    ...(!OWN_CLUSTER.test(cluster) && { cluster }),
  };
  const sources = sourcesOf(application);
  context.origin.learn(claimsOf(application));
  for (const source of sources) addSource(part, source, sources, context);
  // Of an object that several sources give, the last counts.
  if (sources.length > 1)
    part.manifests = [...new Map(part.manifests.map((each) => [keyOf(each, part), each])).values()];
  return part;
}

function keyOf({ object }: Manifest, part: Part): string {
  const { apiVersion, kind, namespace, name } = refOf(object, part.namespace);
  return `${groupOf(apiVersion)}/${kind}/${namespace}/${name || textAt(object, "metadata", "generateName")}`;
}

function sourcesOf(application: YamlDocument): YamlDocument[] {
  const several = itemsOf(application, "spec", "sources");
  const hydrated = at(application.content, "spec", "sourceHydrator");
  if (hydrated) return [partOf(application, "spec", "sourceHydrator", "drySource")];
  return several.length > 0 ? several : [partOf(application, "spec", "source")];
}

/** The paths that an Application says its Git repositories hold. */
export function claimsOf(application: YamlDocument): Claim[] {
  const sources = sourcesOf(application).map(({ content }) => content);
  const files = sources.flatMap((source) => textsAt(source, "helm", "valueFiles"));
  return sources.flatMap((source) => {
    const [address, prefix] = [textAt(source, "repoURL"), `$${textAt(source, "ref")}/`];
    const referred = files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
    const own = at(source, "path") && !at(source, "chart") ? [textAt(source, "path")] : [];
    return [...own, ...referred].map((path) => ({ address, path }));
  });
}

export function waveOf(object: KubeObject): number {
  return Math.trunc(Number(wordAt(object, "metadata", "annotations", "argocd.argoproj.io/sync-wave"))) || 0;
}

function optionsOf({ object }: Manifest, context: Context): ApplicationOptions {
  const policy = at(object, "spec", "syncPolicy");
  const [automated, limit] = [at(policy, "automated"), at(policy, "retry", "limit")];
  return {
    kind: "application",
    wave: waveOf(object),
    holdsWave: context.holdsWaves(),
    automated: isObject(automated) && automated.enabled !== false,
    prune: at(automated, "prune") === true,
    ...(typeof limit === "number" && { retryLimit: limit }),
    syncOptions: textsAt(policy, "syncOptions"),
    cascades: textsAt(object, "metadata", "finalizers").some((name) =>
      name.startsWith("resources-finalizer.argocd"),
    ),
  };
}

function addSource(part: Part, source: YamlDocument, sources: YamlDocument[], context: Context): void {
  const { repository, origin } = context;
  const { content } = source;
  const [address, written, revision] = [
    textAt(content, "repoURL"),
    textAt(content, "path"),
    wordAt(content, "targetRevision"),
  ];
  const [name, version] = [textAt(content, "chart"), revision.replace(/^(?:\*|HEAD)$/, "")];
  const addChart = (chart: ChartReference): void =>
    void part.charts.push(helmRelease({ part, source, sources, context }, chart));
  // Argo CD takes an address with no scheme for a registry.
  if (name)
    return addChart({
      kind: "remote",
      repository: address.includes("://") ? address : `oci://${address}`,
      name,
      version,
    });
  if (!written && at(content, "ref")) return;
  const place = source.placeOf("path");
  const named = TOOLS.find(
    (tool) =>
      Object.values(objectAt(content, tool)).some(Boolean) || (tool === "plugin" && at(content, tool)),
  );
  if (address.startsWith("oci://") && named === "helm") return addChart(ociChart(address, version));
  const folder = resolvePath("", written, place);
  const isHere = origin.mayBe(address) && !address.startsWith("oci://") && repository.list(folder)?.length;
  if (!isHere || (named === "helm" && !isChart(repository, folder))) {
    // Without a repository there is no telling, and the chart that comes with the Application is the likely meaning.
    if (named ? named === "helm" : !repository.list("")?.length)
      addChart({ kind: "git", repository: address, path: folder, revision });
    else part.unread.push(elsewhere(written, address, place, "objects"));
    return;
  }
  if (!origin.is(address) || /^(?:v?\d+\.\d+.*|[\da-f]{40})$/.test(revision)) {
    const what = `${shownAddress(address)} at ${revision || "HEAD"}`;
    part.standIns.push({
      what,
      why: "The files of this checkout were read in its place.",
      at: source.placeOf("targetRevision"),
    });
  }
  for (const file of [".argocd-source.yaml", `.argocd-source-${part.name}.yaml`].map((each) =>
    inFolder(folder, each),
  ))
    if (repository.read(file))
      part.unread.push({
        what: `the overrides in ${file}`,
        why: "Stowage does not apply them.",
        at: topOf(file),
        maySupply: "values",
      });
  const tool =
    named ??
    (kustomizationIn(repository, folder) ? "kustomize" : isChart(repository, folder) ? "helm" : "directory");
  if (tool === "helm") addChart({ kind: "local", path: folder });
  else if (tool === "kustomize") unlessMissing(part, () => addKustomize(part, repository, folder, source));
  else if (tool === "directory") addDirectory(part, repository, folder, source);
  else {
    const what = `what a plugin makes of ${folder || "."}`;
    part.unread.push({
      what,
      why: "It is a program, and Stowage runs none.",
      at: source.placeOf("plugin"),
      maySupply: "objects",
    });
  }
}
