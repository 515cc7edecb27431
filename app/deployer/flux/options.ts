// A HelmRelease's fields, as the flags that stand for them and as the Helm operation that they make.
import type { Deployment } from "../../deployment/deployment.ts";
import type { Flags } from "../../deployment/flags.ts";
import type { JsonObject } from "../../json/value.ts";
import type { Release } from "../../release/release.ts";
import { OPERATION_TRAITS } from "../helm/versions.ts";

export function crdsPolicy({ operation, flags }: Deployment): NonNullable<Flags["crds"]> {
  if (flags.skipCrds) return "Skip";
  return flags.crds ?? (operation === "install" ? "Create" : "Skip");
}

/** Whether a failed release is uninstalled or rolled back. */
function remediates({ atomic, retries, retryOnFailure }: Flags): boolean {
  return !retryOnFailure && (!!atomic || !!retries);
}

function isServerSide({ helm, flags }: Deployment, previous: Release | undefined): boolean {
  const { serverSideApply } = OPERATION_TRAITS[helm];
  return serverSideApply && !flags.clientSide && (!previous || previous.serverSide || !!flags.serverSide);
}

/** What helm-controller asks of its Helm. */
export function helmOperation(deployment: Deployment, previous: Release | undefined): Deployment {
  const { flags } = deployment;
  const serverSide = isServerSide(deployment, previous);
  return {
    ...deployment,
    flags: {
      ...flags,
      wait: !flags.disableWait && flags.wait !== false,
      takeOwnership: !flags.disableTakeOwnership && flags.takeOwnership !== false,
      forceConflicts: serverSide,
      forceReplace: flags.forceReplace && !serverSide,
      resetValues: !flags.reuseValues,
      atomic: remediates(flags),
    },
    otherFlags: [
      ...deployment.otherFlags.filter(({ name }) => name === "post-renderer"),
      { name: "wait-for-jobs", value: String(!flags.disableWaitForJobs) },
    ],
  };
}

/** The `spec` of a HelmRelease that has these options, less its chart and values. */
export function specOf({ operation, flags }: Deployment): JsonObject {
  const isUpgrade = operation === "upgrade";
  const remediation = defined({ retries: flags.retries, remediateLastFailure: flags.atomic });
  const method = flags.clientSide ? "disabled" : flags.serverSide && "enabled";
  const ofAny = { disableWait: flags.disableWait, disableHooks: flags.noHooks };
  const ofWriting = {
    crds: flags.skipCrds ? "Skip" : flags.crds,
    disableWaitForJobs: flags.disableWaitForJobs,
    disableTakeOwnership: flags.disableTakeOwnership,
    disableSchemaValidation: flags.skipSchemaValidation,
    disableOpenAPIValidation: flags.disableOpenapiValidation,
    strategy: flags.retryOnFailure && { name: "RetryOnFailure" },
    remediation: Object.keys(remediation).length > 0 && remediation,
    ...(isUpgrade
      ? { force: flags.forceReplace, preserveValues: flags.reuseValues, serverSideApply: method }
      : { createNamespace: flags.createNamespace }),
  };
  return {
    [operation]: {
      ...defined({ ...ofAny, ...(operation !== "uninstall" && ofWriting) }),
      ...(operation === "install" && flags.clientSide && { serverSideApply: false }),
    },
    ...(flags.legacyWait && { waitStrategy: { name: "legacy" } }),
  };
}

function defined(fields: Partial<JsonObject>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as JsonObject;
}
