import type { Cluster } from "../cluster/cluster.ts";
import type { DeployerName, Deployment } from "../deployment/deployment.ts";
import type { Renderer } from "../trace/profile.ts";
import type { Trace } from "../trace/trace.ts";
import { argoDeployer } from "./argocd/argocd.ts";
import type { Deployer } from "./deployer.ts";
import { helmDeployer } from "./helm/helm.ts";

export const DEPLOYERS: Record<DeployerName, Deployer> = { helm: helmDeployer, argocd: argoDeployer };

export function deploy(cluster: Cluster, deployment: Deployment, render?: Renderer): Promise<Trace> {
  return DEPLOYERS[deployment.deployer].deploy(cluster, deployment, render);
}
