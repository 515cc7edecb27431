// What the rules and fixes say and offer under kubectl.
import type { ClusterSpec } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import type { DeployerOption, DeployerProfile, Renderer } from "../../trace/profile.ts";
import { renderObjects, offlineContext } from "../render.ts";

export function offlineRenderer({ apiVersions }: ClusterSpec): Renderer {
  return (server, resolved, deployment) =>
    renderObjects(resolved, deployment, offlineContext(deployment, server.kubeVersion, apiVersions));
}

export function fieldManagerOf({ flags }: Deployment): string {
  return flags.serverSide ? "kubectl" : "kubectl-client-side-apply";
}

const OPTIONS: DeployerOption[] = [
  {
    id: "include-crds",
    rules: ["crds-dropped", "crd-not-upgraded"],
    title: "Pass --include-crds to helm template",
    cost: "Every apply then writes the CRDs over the cluster's, and a kubectl delete of the same output deletes them.",
    flags: { includeCrds: true },
  },
  {
    id: "server-side",
    rules: ["too-large-to-apply"],
    title: "Pass --server-side to kubectl apply",
    cost: "A field that another manager owns is then a conflict, where it was overwritten.",
    flags: { serverSide: true },
  },
  {
    id: "context-namespace",
    rules: ["cannot-apply"],
    title: "Set the namespace in the kubeconfig's context, and give kubectl no --namespace",
    cost: "The context keeps that namespace for later commands.",
    flags: { contextNamespace: true },
  },
  {
    id: "no-hooks",
    rules: ["hooks-applied", "cannot-apply", "immutable-field"],
    title: "Pass --no-hooks to helm template",
    cost: "No hook runs, not even one that the chart needs in order to work.",
    flags: { noHooks: true },
    omitsHooks: true,
    lastResort: true,
  },
];

const EXPLANATIONS: DeployerProfile["explanations"] = {
  "crds-dropped:skipped": {
    why: "helm template prints crds/ only with --include-crds.",
    advice: "Apply the CRDs first, with `helm show crds CHART | kubectl apply --server-side -f -`.",
  },
  "crd-not-upgraded": {
    why: "helm template prints crds/ only with --include-crds, so the new version runs against the old definitions.",
    advice: "Pass --include-crds, or apply the new chart's CRDs first.",
  },
  "unknown-field": {
    why: "kubectl asks the server for strict validation, which refuses a field that the schema does not declare.",
  },
  "webhook-not-ready": {
    advice: "kubectl waits for nothing. Apply again once the pods are ready, or apply in two phases.",
  },
  "runtime-api": {
    advice: "Apply in two phases: first what supplies the API, then, once it is ready, the resources.",
  },
  "capability-gated": {
    why: "helm template sees no cluster, so it knows only the APIs that --api-versions names.",
    advice: "Pass --api-versions to helm template.",
  },
};

export function profileOf(deployment: Deployment, cluster: ClusterSpec): DeployerProfile {
  const deletes = deployment.operation === "uninstall";
  const deletion = {
    why: "kubectl delete deletes all that helm template prints. It knows nothing of helm.sh/resource-policy.",
    advice: "Delete only the objects that are to go, and leave out --include-crds.",
  };
  return {
    name: "kubectl",
    operation: deletes ? "delete" : "apply",
    undoing: "delete",
    verdict: deletes ? "uninstalls" : "applies",
    fieldManager: fieldManagerOf(deployment),
    installsCrdsFolder: true,
    ...(!deployment.flags.includeCrds && { skipsCrdsFolder: { by: "helm template", asked: false } }),
    crdsFolderCost: "helm template prints crds/ only with --include-crds.",
    runsCrdInstallHooks: false,
    marksOwnership: false,
    onlyTemplates: true,
    serverSideApply: !!deployment.flags.serverSide,
    keepsOnPrune: () => true,
    keepsOnUninstall: () => false,
    render: offlineRenderer(cluster),
    options: OPTIONS,
    explanations: { ...EXPLANATIONS, "crd-deleted": deletion, "data-deleted": deletion },
  };
}
