// Helm's release Secrets among a cluster's objects, as far as their names and labels tell.
import { groupBy } from "../collections/group-by.ts";
import { label, refOf } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { releaseKey } from "./ownership.ts";

export interface ReleaseSecret {
  release: string;
  namespace: string;
  revision: number;
  status: string;
  secret: KubeObject;
}

const SECRET_NAME = /^sh\.helm\.release\.v1\.(.+)\.v(\d+)$/;

/** Each release's Secrets, oldest first, by `namespace/name`. Of two copies of one, the later counts. */
export function releaseSecrets(
  objects: KubeObject[],
  defaultNamespace: string,
): Map<string, ReleaseSecret[]> {
  const found = new Map<string, ReleaseSecret>();
  for (const secret of objects.filter(({ kind }) => kind === "Secret")) {
    const { name, namespace } = refOf(secret, defaultNamespace);
    const [, release, revision] = SECRET_NAME.exec(name) ?? [];
    if (!release) continue;
    const status = label(secret, "status") ?? "unknown";
    found.set(`${namespace}/${name}`, { release, namespace, revision: Number(revision), status, secret });
  }
  return groupBy(
    [...found.values()].sort((a, b) => a.revision - b.revision),
    releaseKey,
  );
}

/** The last revision that was deployed, and the attempts since: what the cluster's objects come from. */
export function sinceDeployed<Revision extends { status: string }>(revisions: Revision[]): Revision[] {
  const settled = revisions.findLastIndex(({ status }) => /^(?:deployed|superseded|uninstall)/.test(status));
  return revisions.slice(Math.max(0, settled));
}

/** A release's last revision, as `helm list` shows it. */
export interface ReleaseListing extends Omit<ReleaseSecret, "secret"> {
  hasHistory: boolean;
}

export function listReleases(objects: KubeObject[]): ReleaseListing[] {
  return [...releaseSecrets(objects, "default")]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([, all]) =>
      all.slice(-1).map(({ release, namespace, revision, status }) => ({
        release,
        namespace,
        revision,
        status,
        hasHistory: all.length > 1,
      })),
    );
}
