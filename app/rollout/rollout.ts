// Deploys a stack's parts in an order that works. Whether the repository's own order does is for the rules to say.
import { type Cluster, type ClusterSpec, emptyCluster } from "../cluster/cluster.ts";
import { groupBy } from "../collections/group-by.ts";

import type { Deployment } from "../deployment/deployment.ts";
import { apiOf } from "../deployment/objects.ts";
import { pause } from "../errors/cancel.ts";
import { namespaceRef } from "../kube/admission/request.ts";
import { readClusterFiles, refOf } from "../kube/objects.ts";
import { releaseKey, withOwnership } from "../release/ownership.ts";
import { bootstrapReleases } from "../stack/bootstrap.ts";
import type { ChartRelease } from "../stack/types.ts";
import { deployPart, settingsOf } from "./deployments.ts";
import {
  isToolsOwn,
  kindNeeds,
  namespaceNeeds,
  namespaceOffers,
  objectNeeds,
  webhookNeeds,
} from "./needs.ts";
import { stagesOf, workingOrder } from "./order.ts";
import { removedBy, replacedBy } from "./removal.ts";
import { scheduleOf } from "./schedule.ts";
import { survey } from "./survey.ts";
import { withTracked } from "./tracking.ts";
import type { Member, PartNeed, Rollout, StackScenario } from "./types.ts";

export async function rollOut(scenario: StackScenario, signal?: AbortSignal): Promise<Rollout> {
  const earlier =
    scenario.earlier && (await rollOut({ ...scenario, ...scenario.earlier, earlier: undefined }, signal));
  const empty = givenCluster(scenario.cluster);
  const { stack, members: all } = await survey(scenario, empty, scenario.helm, signal);
  const schedule = scheduleOf(all);
  const removed = removedBy(earlier?.members ?? [], all).map((member) => ({ ...member, traces: [] }));
  const isPartial = [...stack.unread, ...all.flatMap(({ unread }) => unread)].some(
    ({ maySupply }) => maySupply === "objects",
  );
  const installed = new Map(earlier?.members.map((member) => [member.part.id, member]));
  const rollout: Rollout = {
    stack,
    members: [],
    removed,
    needs: [],
    schedule,
    stages: [],
    presumedKinds: [],
    clusters: new Map(),
  };

  const clusterOf = ({ part }: Member): string => part.cluster ?? "";
  for (const name of new Set([...all, ...removed].map(clusterOf))) {
    const members = all.filter((member) => clusterOf(member) === name);
    const start = prepared(earlier?.clusters.get(name) ?? empty, members, isPartial);
    const kinds = kindNeeds(members, start.server);
    const presumed = isPartial ? [...new Set(kinds.unsupplied.map(({ ref }) => apiOf(ref)))] : [];
    for (const api of presumed) start.server.assume(api);
    const needs = [
      ...kinds.needs,
      ...namespaceNeeds(members, start.server),
      ...objectNeeds(members, start.server),
    ];
    const needsOf = groupBy(needs, ({ consumer }) => consumer);
    const order = workingOrder(members, needs, schedule).filter((member) => clusterOf(member) === name);

    let cluster = start;
    for (const member of removed.filter((each) => clusterOf(each) === name))
      cluster = await run(cluster, member, installed.get(member.part.id), uninstalling);
    for (const member of order) {
      await pause(signal);
      const before = installed.get(member.part.id);
      const replaced = before && replacedBy(before, member);
      if (replaced) cluster = await deployOn(cluster, member, uninstalling(replaced));
      const supplied = withNeedsMet(cluster, needsOf.get(member) ?? []);
      cluster = await run(supplied, member, before, (deployment, { releases }, chart) => {
        const key = releaseKey(deployment);
        if (!releases.has(key)) return deployment;
        const olds = before?.deployments.map((each) => each.deployment) ?? [];
        const old = olds.find((each) => releaseKey(each) === key) ?? olds[0];
        const { flags } = settingsOf(member.part, chart, "upgrade");
        return {
          ...deployment,
          operation: "upgrade",
          flags,
          earlier: { source: old?.source, values: old?.values ?? [] },
        };
      });
    }
    rollout.members.push(...order);
    rollout.needs.push(...needs, ...webhookNeeds(members, start.server, cluster.server));
    rollout.presumedKinds.push(...presumed);
    rollout.clusters.set(name, cluster);
  }
  const isGitOps = stack.tool === "flux" || stack.tool === "argocd";
  const bootstrapped =
    isGitOps && rollout.needs.length > 0 ? bootstrapReleases(scenario.supply.repository) : undefined;
  for (const need of rollout.needs.filter(({ kind }) => kind === "kind" || kind === "capability"))
    need.bootstrappedBy = need.providers.map(({ part }) => bootstrapped?.get(part.name)).find(Boolean);
  return { ...rollout, stages: stagesOf(rollout.members, rollout.needs, schedule) };
}

function givenCluster(spec: ClusterSpec): Cluster {
  const cluster = emptyCluster(spec, []);
  cluster.server.seed(readClusterFiles(spec.files), "default");
  cluster.server.settle();
  return cluster;
}

/** A copy with what a stack takes for granted: its tool, and the namespaces of its parts that none of them creates. */
function prepared(cluster: Cluster, members: readonly Member[], isPartial: boolean): Cluster {
  const server = cluster.server.clone();
  const offers = namespaceOffers(members);
  const ensure = (name: string): void => {
    if (name && !server.get(namespaceRef(name)))
      server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }], name);
  };
  for (const member of members) {
    const { part, objects, deployments } = member;
    if (part.options.kind !== "helmfile")
      for (const { ref } of objects.filter(isToolsOwn)) server.assume(apiOf(ref));
    if (part.declaredBy && part.parent === undefined) ensure(refOf(part.declaredBy.object, "").namespace);
    const homes = deployments.map(({ deployment }) => deployment.namespace);
    const used = objects.filter((each) => isPartial || isToolsOwn(each)).map(({ ref }) => ref.namespace);
    for (const name of new Set([...homes, ...used])) if (!offers.has(name)) ensure(name);
  }
  return { ...cluster, server };
}

/** In a cycle, or where an operator registers a kind, something is still missing. The part is checked as if it were not. */
function withNeedsMet(cluster: Cluster, needs: readonly PartNeed[]): Cluster {
  let { server } = cluster;
  const copy = (): typeof server => (server = server === cluster.server ? server.clone() : server);
  for (const { kind, subjects, providers } of needs)
    for (const { ref } of subjects) {
      if (kind === "kind" && providers[0].traces.length === 0 && !server.resolve(ref.apiVersion, ref.kind))
        copy().assume(apiOf(ref));
      const owner = providers[0].deployments[0]?.deployment;
      if (kind === "namespace" && owner && !server.get(namespaceRef(ref.namespace)))
        copy().seed(
          [withOwnership({ apiVersion: "v1", kind: "Namespace", metadata: { name: ref.namespace } }, owner)],
          "",
        );
    }
  return { ...cluster, server };
}

function uninstalling(deployment: Deployment): Deployment {
  return { ...deployment, operation: "uninstall" };
}

async function run(
  start: Cluster,
  member: Member,
  before: Member | undefined,
  operate: (deployment: Deployment, cluster: Cluster, chart?: ChartRelease) => Deployment,
): Promise<Cluster> {
  let cluster = start;
  for (const [index, { deployment, chart }] of member.deployments.entries()) {
    cluster = withTracked(cluster, member, index, before);
    cluster = await deployOn(cluster, member, operate(deployment, cluster, chart));
  }
  return cluster;
}

async function deployOn(cluster: Cluster, member: Member, deployment: Deployment): Promise<Cluster> {
  const trace = await deployPart(member.part, cluster, deployment);
  member.traces.push(trace);
  const server = trace.intended.server.clone();
  server.settle();
  server.expireJobs();
  return { ...trace.intended, server };
}
