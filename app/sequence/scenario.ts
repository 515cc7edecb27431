import { type ClusterSpec, type Cluster, emptyCluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { InputError } from "../errors/input.ts";
import { listsNamespaces } from "../cluster/snapshot.ts";
import { readClusterFiles } from "../kube/objects.ts";
import { releaseKey } from "../release/ownership.ts";
import { type ReleaseSecret, releaseSecrets } from "../release/secrets.ts";
import {
  earlierInstall,
  needsEarlierInstall,
  refuseUnrendered,
  storeStranded,
  withMethodAsShown,
} from "./earlier-install.ts";
import { runSequence, deploying } from "./sequence.ts";

/** What to predict. Plain data. One chart is a list of one. */
export interface Scenario {
  cluster: ClusterSpec;
  /** In the order in which they go. */
  deployments: Deployment[];
}

export function lastDeployment({ deployments }: Scenario): Deployment {
  const last = deployments.at(-1);
  if (!last) throw new InputError("There is nothing to deploy.");
  return last;
}

export function withLast(scenario: Scenario, deployment: Deployment): Scenario {
  return { ...scenario, deployments: scenario.deployments.with(-1, deployment) };
}

/** The cluster before any of the deployments: the releases that they start from, with the cluster's files laid over them. */
export async function startingCluster(scenario: Scenario): Promise<Cluster> {
  const { cluster: spec, deployments } = scenario;
  const { namespace } = lastDeployment(scenario);
  const given = readClusterFiles(spec.files);
  const secrets = releaseSecrets(given, namespace);
  const areAllListed = listsNamespaces(given);
  const namespaces = deployments
    .filter(({ flags, operation }) => !flags.createNamespace && !(operation === "install" && areAllListed))
    .map(({ namespace }) => namespace);
  const installed = deployments.filter((deployment) => needsEarlierInstall(deployment, secrets));
  // Each release exists, so whatever stood in its way is taken to have passed.
  const { cluster, traces } = await runSequence(
    emptyCluster(spec, namespaces),
    installed.map(earlierInstall).map(deploying),
  );
  for (const [index, trace] of traces.entries()) {
    refuseUnrendered(trace, installed[index]?.operation === "uninstall");
    storeStranded(cluster.server, trace, given);
  }
  for (const deployment of installed) secrets.delete(releaseKey(deployment));
  const { releases } = secrets.size > 0 ? await withRecords(cluster, secrets, scenario) : cluster;
  if (secrets.size === 0) cluster.server.seed(given, namespace);
  // A running release has been there for long. Of a simulated install, only a Job that was waited for is known to have ended.
  if (secrets.size > 0) cluster.server.settle();
  cluster.server.expireJobs();
  cluster.server.settle();
  return traces.reduce(withMethodAsShown, { ...cluster, releases });
}

async function withRecords(
  cluster: Cluster,
  secrets: Map<string, ReleaseSecret[]>,
  scenario: Scenario,
): Promise<Cluster> {
  const { decodeReleases } = await import("../release/decode.ts");
  const { seedWithReleases } = await import("./recorded-releases.ts");
  const recorded = await decodeReleases(secrets, new Set(scenario.deployments.map(releaseKey)));
  await seedWithReleases(cluster, recorded, lastDeployment(scenario).namespace);
  return { ...cluster, releases: new Map([...cluster.releases, ...recorded]) };
}

export async function clusterBeforeLast(scenario: Scenario): Promise<Cluster> {
  const others = scenario.deployments.slice(0, -1).map(deploying);
  return (await runSequence(await startingCluster(scenario), others)).cluster;
}
