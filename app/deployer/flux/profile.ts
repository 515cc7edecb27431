// What the rules and fixes say and offer under Flux.
import type { Deployment } from "../../deployment/deployment.ts";
import type { DeployerOption, DeployerProfile } from "../../trace/profile.ts";
import { crdsPolicy } from "./options.ts";

function optionsOf({ operation, flags }: Deployment): DeployerOption[] {
  const crds = operation === "install" ? "Create" : "CreateReplace";
  return [
    {
      id: "flux-crds",
      rules: ["crd-not-upgraded", "crds-dropped", "crd-too-late"],
      title: `Set ${operation}.crds: ${flags.crds === crds ? "CreateReplace" : crds} in the HelmRelease`,
      cost: "Flux then writes the CRDs of crds/ over the cluster's, for every release that uses them.",
      flags: { crds: flags.crds === crds ? "CreateReplace" : crds, skipCrds: false },
    },
    {
      id: "flux-retry",
      rules: ["webhook-not-ready"],
      title: `Set ${operation}.strategy.name: RetryOnFailure in the HelmRelease`,
      cost: "The first try still fails. The retry is an upgrade, so it runs no install hooks.",
      flags: { retryOnFailure: true },
      lastResort: true,
    },
    {
      id: "flux-disable-wait",
      rules: ["never-ready"],
      title: `Set ${operation}.disableWait: true in the HelmRelease, so that the post hooks run`,
      cost: "The HelmRelease is then Ready before its pods are, and whatever depends on it starts early.",
      flags: { disableWait: true, atomic: false },
      lastResort: true,
    },
    {
      id: "flux-take-ownership",
      rules: ["ownership-conflict"],
      title: `Drop ${operation}.disableTakeOwnership from the HelmRelease`,
      cost: "The release takes the objects from their present owner, and deletes them when it goes.",
      flags: { disableTakeOwnership: false, takeOwnership: true },
      lastResort: true,
    },
  ];
}

/** Helm's profile, in the words of a HelmRelease. */
export function fluxProfile(helm: DeployerProfile, deployment: Deployment): DeployerProfile {
  const { operation } = deployment;
  const policy = `${operation}.crds: ${crdsPolicy(deployment)}`;
  const remediation = {
    why: `After a failure, Flux remediates with ${operation === "install" ? "an uninstall" : "a rollback"}. That deletes the objects that are new to the release, including those that it adopted, and all that they hold.`,
    advice: `Set ${operation}.strategy.name: RetryOnFailure in place of ${operation}.remediation, or give the objects the keep policy.`,
  };
  return {
    ...helm,
    undoing: `${helm.undoing} that remediates it`,
    ...(crdsPolicy(deployment) === "Skip" && { skipsCrdsFolder: { by: policy, asked: true } }),
    crdsFolderCost:
      "Flux upgrades what is in crds/ only with upgrade.crds: CreateReplace, and never deletes it.",
    options: optionsOf(deployment),
    explanations: {
      "crd-deleted:atomic": remediation,
      ...Object.fromEntries(
        ["PersistentVolumeClaim", "PersistentVolume", "Namespace"].map((kind) => [
          `data-deleted:atomic ${kind}`,
          remediation,
        ]),
      ),
      "webhook-not-ready": {
        advice: `Make the resource a post-${operation} hook, which Flux runs once the pods are ready, or move it to a HelmRelease that dependsOn this one.`,
      },
      "runtime-api": ({ providers = [] }) =>
        providers.length > 0
          ? {
              advice: `Move the resources to a HelmRelease that dependsOn this one, or make them post-${operation} hooks.`,
            }
          : undefined,
      "crds-dropped:skipped": {
        why: `With ${policy}, Flux expects the cluster to have the CRDs of crds/ already.`,
        advice: `Set ${operation}.crds: Create, or add a dependsOn for the release that has the CRDs.`,
      },
      "crd-not-upgraded": {
        why: `The HelmRelease has ${policy}${deployment.flags.crds ? "" : " by default"}, so the new version runs against the old definitions.`,
        advice: `Set ${operation}.crds: CreateReplace in the HelmRelease.`,
      },
    },
  };
}
