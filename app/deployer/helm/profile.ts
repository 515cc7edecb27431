import type { Deployment } from "../../deployment/deployment.ts";
import { HELM_TRAITS } from "../../helm/versions.ts";
import { at } from "../../json/value.ts";
import { annotation } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { RESOURCE_POLICY } from "../../release/ownership.ts";
import type { Renderer, DeployerProfile } from "../../trace/profile.ts";
import { renderObjects, lookupOn } from "../render.ts";
import type { OperationTraits } from "./versions.ts";

/** Whether Helm leaves the cluster out altogether, as `helm template` does. */
export function isOffline({ operation, flags }: Deployment, traits: OperationTraits): boolean {
  return operation === "install" && flags.dryRun === "client" && traits.offlineDryRun;
}

/** An upgrade reads the policy from the live object, letter for letter. */
export function keptOnPrune(live: KubeObject, traits: OperationTraits): boolean {
  return traits.keepsUnlessDelete
    ? keptOnUninstall(live, traits)
    : annotation(live, RESOURCE_POLICY) === "keep";
}

/** An uninstall reads it from the top of each stored document, and spares it under any policy, or any but `delete`. */
export function keptOnUninstall(document: KubeObject | undefined, traits: OperationTraits): boolean {
  const policy = at(document, "metadata", "annotations", RESOURCE_POLICY);
  return policy !== undefined && !(policy === "delete" && traits.keepsUnlessDelete);
}

export function rendererOf(traits: OperationTraits): Renderer {
  return (server, resolved, deployment, revision) => {
    const { release: name, namespace, flags } = deployment;
    const offline = isOffline(deployment, traits);
    return renderObjects(resolved, deployment, {
      release: { name, namespace, isUpgrade: revision > 1, revision },
      kubeVersion: server.kubeVersion,
      apiVersions: offline ? [] : server.apiVersions(),
      offline,
      lookup: flags.dryRun === "client" ? undefined : lookupOn(server),
      randomness: "seeded",
      skipSchemaValidation: flags.skipSchemaValidation,
    });
  };
}

export function profileOf({ operation, helm }: Deployment, traits: OperationTraits): DeployerProfile {
  return {
    name: traits.name,
    operation,
    undoing: operation === "install" ? "uninstall" : "rollback",
    verdict: operation === "rollback" ? "rolls-back" : `${operation}s`,
    fieldManager: traits.fieldManager,
    installsCrdsFolder: HELM_TRAITS[helm].crdsFolder,
    runsCrdInstallHooks: traits.tiller,
    marksOwnership: traits.ownershipMarks,
    serverSideApply: traits.serverSideApply,
    keepsOnPrune: (live) => keptOnPrune(live, traits),
    keepsOnUninstall: (written) => keptOnUninstall(written, traits),
    render: rendererOf(traits),
  };
}
