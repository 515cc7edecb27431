import { withModules } from "../gotemplate/functions.ts";
import type { Rendering } from "../helm/types.ts";
import { postRender } from "../kustomize/post-render.ts";
import type { Transformation } from "../kustomize/transform.ts";
import { topOf } from "../repository/place.ts";

/** A document keeps its text, so that a finding still points at the template. Hooks are left as they are, as in Helm 3. */
export async function postRendered(
  rendering: Rendering,
  transformations: Transformation[],
): Promise<Rendering> {
  if (rendering.errors.length > 0) return rendering;
  const documents = new Map(rendering.manifest.map((document) => [topOf(document.file), document]));
  const manifests = [...documents].flatMap(([at, { content }]) =>
    content ? [{ object: content, at, patchedAt: [] }] : [],
  );
  const changed = await withModules(() => postRender(manifests, transformations));
  return {
    ...rendering,
    manifest: changed.flatMap(({ object, at }) => {
      const document = documents.get(at);
      return document ? [{ ...document, content: object }] : [];
    }),
  };
}
