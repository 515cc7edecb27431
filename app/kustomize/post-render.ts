import type { Manifest } from "../repository/manifest.ts";
import { BUILT_IN } from "./configuration.ts";
import { followRenames } from "./references.ts";
import { resourceOf, Resources } from "./resources.ts";
import { transform, type Transformation } from "./transform.ts";

/**
 * A chart's objects after a release's `postRenderers`. Each keeps its `at`, by which a caller can find what it was.
 * Throws `RepositoryError` for a patch that does not apply, or an object that is there twice.
 */
export function postRender(
  manifests: readonly Manifest[],
  transformations: readonly Transformation[],
): Manifest[] {
  const resources = new Resources();
  // The patches of a kustomization with a chart may be for its other objects.
  resources.isPartial = true;
  for (const manifest of manifests) resources.add(resourceOf(manifest));
  for (const transformation of transformations) transform(resources, transformation, BUILT_IN);
  followRenames(resources, BUILT_IN);
  return [...resources.all].map(({ object, at, patchedAt }) => ({ object, at, patchedAt }));
}
