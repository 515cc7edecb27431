// The way in: from a path of a repository to the stack that it holds.
import { ByIdentity } from "../collections/by-identity.ts";
import { InputError } from "../errors/input.ts";
import { withModules } from "../gotemplate/functions.ts";
import type { Manifest } from "../repository/manifest.ts";
import { exists, type Repository } from "../repository/repository.ts";
import { hasApplicationHealthCheck } from "./argocd/health.ts";
import { readHelmfile } from "./helmfile/read.ts";
import { looseCharts } from "./loose-charts.ts";
import { readObjects } from "./objects.ts";
import { isHelmfile } from "./recognise.ts";
import { toolOf, Tree } from "./tree.ts";
import type { Stack } from "./types.ts";

/** `path` is a file or folder, from the root. Throws `InputError`, and `RepositoryError` where it has a line. */
export async function readStack(repository: Repository, path: string, environment?: string): Promise<Stack> {
  if (!exists(repository, path)) throw new InputError(`there is no file or folder ${path}`);
  if (isHelmfile(repository, path)) return readHelmfile(repository, path, environment);
  if (environment !== undefined)
    throw new InputError(`${path || "."} is no helmfile, so it has no environment ${environment}`);
  const loose = looseCharts(repository, path);
  return (
    loose ?? withModules(() => readObjects({ repository, holdsWaves: () => holdsWaves(repository) }, path))
  );
}

/**
 * The stack with the parts that a chart's objects declare, as when an app of apps is a chart. The new parts come last,
 * and may have charts of their own. It is the same stack if the objects declare none.
 */
export async function withRendered(
  repository: Repository,
  stack: Stack,
  parentId: string,
  rendered: readonly Manifest[],
): Promise<Stack> {
  if (!rendered.some(toolOf)) return stack;
  const { parts, origins } = stack;
  const tree = await withModules(() =>
    Tree.read({ repository, parts, origins, holdsWaves: () => holdsWaves(repository) }, (growing) => {
      growing.know(rendered);
      growing.grow(
        rendered,
        parts.find(({ id }) => id === parentId),
      );
    }),
  );
  return {
    ...stack,
    origins: [...tree.origin.names],
    parts: [...parts, ...tree.parts],
    unread: [...stack.unread, ...tree.unread],
  };
}

const healthChecks = new ByIdentity<Repository, boolean>();

function holdsWaves(repository: Repository): boolean {
  return healthChecks.get(repository, () => hasApplicationHealthCheck(repository));
}
