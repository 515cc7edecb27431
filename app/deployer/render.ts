import type { Deployment } from "../deployment/deployment.ts";
import { type Rendered, objectsOf, hookObjects } from "../deployment/objects.ts";
import { GoError } from "../gotemplate/functions.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { RenderContext } from "../helm/types.ts";
import type { JsonObject } from "../json/value.ts";
import { ApiServer } from "../kube/api-server.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import { renderUnlessKnown } from "./remembered.ts";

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
