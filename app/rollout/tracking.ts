// An Application or a Flux Kustomization tracks its objects, whatever source, release name or namespace they came with.
import type { Cluster } from "../cluster/cluster.ts";
import { without } from "../deployment/objects.ts";
import { releaseKey } from "../release/ownership.ts";
import type { Member } from "./types.ts";

/** The cluster with the record that one source of such a part starts from: all that `before` synced, less what its other sources hold. */
export function withTracked(cluster: Cluster, member: Member, index: number, before?: Member): Cluster {
  const source = member.deployments[index];
  const { kind } = member.part.options;
  if (!source || !(kind === "application" || (kind === "kustomization" && !source.chart))) return cluster;
  const { server } = cluster;
  const records = (before?.traces ?? []).flatMap(
    ({ intended, deployment }) => intended.releases.get(releaseKey(deployment)) ?? [],
  );
  const record = records[index] ?? records[0];
  const releases = new Map(cluster.releases);
  releases.delete(releaseKey(source.deployment));
  if (record) {
    const synced = records.flatMap(({ manifest }) => manifest);
    const ofOthers = member.deployments.flatMap((other) => (other === source ? [] : other.objects));
    // What has left the sources that were read may be in one that was not.
    const isPartial = member.unread.some(({ maySupply }) => maySupply === "objects");
    const others = isPartial ? without(server, synced, source.objects) : ofOthers;
    releases.set(releaseKey(source.deployment), { ...record, manifest: without(server, synced, others) });
  }
  return { ...cluster, releases };
}
