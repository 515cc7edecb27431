import { NO_CHART } from "../archive/no-chart.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { DeployerName, Deployment } from "../deployment/deployment.ts";
import { flagsWhere, isFlagOf } from "../deployment/flags.ts";
import { InputError } from "../errors/input.ts";
import type { Renderer } from "../trace/profile.ts";
import type { Trace } from "../trace/trace.ts";
import { argoDeployer } from "./argocd/argocd.ts";
import type { Deployer } from "./deployer.ts";
import { fluxDeployer } from "./flux/flux.ts";
import { helmDeployer } from "./helm/helm.ts";
import { kubectlDeployer } from "./kubectl/kubectl.ts";

export const DEPLOYERS: Record<DeployerName, Deployer> = {
  helm: helmDeployer,
  argocd: argoDeployer,
  flux: fluxDeployer,
  kubectl: kubectlDeployer,
};

/** Leaves out the flags that the deployer has no place for. */
export function deploy(cluster: Cluster, deployment: Deployment, render?: Renderer): Promise<Trace> {
  if (
    deployment.deployer !== "helm" &&
    (deployment.operation === "rollback" || deployment.source === NO_CHART)
  )
    throw new InputError("Only the deployer helm rolls back, or uninstalls without a chart.");
  const flags = flagsWhere(deployment.flags, (entry) => isFlagOf(deployment.deployer, entry));
  return DEPLOYERS[deployment.deployer].deploy(cluster, { ...deployment, flags }, render);
}
