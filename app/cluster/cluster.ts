import { ApiServer } from "../kube/api-server.ts";
import type { Release } from "../release/release.ts";
import type { TextFile } from "../text/encoding.ts";

/** A cluster as the user describes it. Plain data. */
export interface ClusterSpec {
  /** `1.34` or `1.34.3`. */
  kubeVersion: string;
  /** Assumed to be served: `group/version/Kind`, or `group/version` for all its kinds. */
  apiVersions: string[];
  /** What `kubectl get … -o yaml` prints, or plain manifests. */
  files: TextFile[];
}

/** A cluster at one moment. A deployer takes one and gives a new one. */
export interface Cluster {
  spec: ClusterSpec;
  server: ApiServer;
  /** The last revision of each release, by `namespace/name`. */
  releases: ReadonlyMap<string, Release>;
}

/** With its assumed APIs and these namespaces, and nothing yet from its files. */
export function emptyCluster(spec: ClusterSpec, namespaces: string[]): Cluster {
  const server = new ApiServer(spec.kubeVersion);
  for (const name of namespaces)
    server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }], name);
  for (const api of spec.apiVersions) server.assume(api);
  return { spec, server, releases: new Map() };
}
