import { chartFromFiles } from "../archive/source.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { type Rendered, objectsOf, hookObjects, type ReadCrdFile } from "../deployment/objects.ts";
import { GoError } from "../gotemplate/functions.ts";
import { loadChart } from "../helm/chart/load.ts";
import { type ResolvedChart, type Metadata } from "../helm/chart/types.ts";
import type { RenderContext } from "../helm/types.ts";
import type { JsonObject } from "../json/value.ts";
import { ApiServer } from "../kube/api-server.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import { renderUnlessKnown } from "./remembered.ts";
import type { NewFailure } from "./run.ts";

/** `lookup` as a template gets it from a deployer that has the cluster at hand. */
export function lookupOn(server: ApiServer): RenderContext["lookup"] {
  return (apiVersion, kind, namespace, name): JsonObject | undefined => {
    if (!server.apiVersions().includes(apiVersion)) {
      const api = `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind}`;
      throw new GoError(
        `unable to get apiresource from unstructured: ${api}: the server could not find the requested resource`,
      );
    }
    if (!server.resolve(apiVersion, kind)) return undefined;
    if (name) return server.get({ apiVersion, kind, namespace, name });
    const items = server.list(apiVersion, kind, namespace || undefined).map(({ object }) => object);
    return { apiVersion, kind: `${kind}List`, items, metadata: {} };
  };
}

export async function renderObjects(
  resolved: ResolvedChart,
  { namespace, manifests = [], postRenderers = [] }: Deployment,
  context: RenderContext,
): Promise<Rendered> {
  const plain = await renderUnlessKnown(resolved, context);
  const rendering =
    postRenderers.length > 0
      ? await (await import("./post-render.ts")).postRendered(plain, postRenderers)
      : plain;
  return {
    rendering,
    manifest: [...rendering.manifest, ...manifests].flatMap((document) =>
      objectsOf(document, "template", namespace),
    ),
    hooks: rendering.hooks.flatMap((hook) => hookObjects(hook, namespace)),
    dropped: rendering.dropped.flatMap((hook) => hookObjects(hook, namespace)),
  };
}

/** What `helm template` knows: no cluster, only the version and the APIs that it is told. */
export function offlineContext(
  { release: name, namespace, flags }: Deployment,
  kubeVersion: string,
  apiVersions: RenderContext["apiVersions"],
): RenderContext {
  return {
    release: { name, namespace, isUpgrade: false, revision: 1 },
    kubeVersion,
    apiVersions,
    offline: true,
    randomness: "seeded",
    skipSchemaValidation: flags.skipSchemaValidation,
  };
}

export function renderFailures({ errors }: Rendered["rendering"]): NewFailure[] {
  return errors.map((error) => ({ cause: { kind: "render", error }, text: error.message }));
}

export function unreadableFile({ file, error }: ReadCrdFile, text: string): NewFailure {
  const source = error?.chain[0] ?? { file: file.file, line: 1 };
  return { cause: { kind: "unreadable-crd-file", error, source }, text };
}

export function unreadableFiles(files: ReadCrdFile[]): NewFailure[] {
  return files.flatMap((file) => (file.error ? unreadableFile(file, file.error.message) : []));
}

/** Stands for the chart of a deployment that has only manifests. */
export function chartOfManifests({ release, helm }: Deployment): Metadata {
  const source = chartFromFiles("", { "Chart.yaml": "{ name: manifests, version: 0.0.0 }" });
  return { ...loadChart(source, helm).metadata, name: release, version: "" };
}
