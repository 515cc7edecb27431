import { type ClusterSpec, type Cluster, emptyCluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { InputError } from "../errors/input.ts";
import { readClusterFiles } from "../kube/objects.ts";
import { earlierInstall, refuseUnrendered, storeStranded, withMethodAsShown } from "./earlier-install.ts";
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

/** The cluster before any of the deployments: the installs that they start from, with the cluster's files laid over them. */
export async function startingCluster(scenario: Scenario): Promise<Cluster> {
  const { cluster: spec, deployments } = scenario;
  const given = readClusterFiles(spec.files);
  const namespaces = deployments
    .filter(({ flags }) => !flags.createNamespace)
    .map(({ namespace }) => namespace);
  const installed = deployments.filter(({ operation }) => operation !== "install");
  // Each release exists, so whatever stood in its way is taken to have passed.
  const { cluster, traces } = await runSequence(
    emptyCluster(spec, namespaces),
    installed.map(earlierInstall).map(deploying),
  );
  for (const [index, trace] of traces.entries()) {
    refuseUnrendered(trace, installed[index]?.operation === "uninstall");
    storeStranded(cluster.server, trace, given);
  }
  cluster.server.seed(given, lastDeployment(scenario).namespace);
  cluster.server.settle();
  return traces.reduce(withMethodAsShown, cluster);
}

export async function clusterBeforeLast(scenario: Scenario): Promise<Cluster> {
  const others = scenario.deployments.slice(0, -1).map(deploying);
  return (await runSequence(await startingCluster(scenario), others)).cluster;
}
