// What each Helm prints, so that people recognise it.
import type { Deployment } from "../../deployment/deployment.ts";
import type { Operation } from "../../deployment/flags.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import { groupOf, versionOf } from "../../kube/objects.ts";
import type { ObjectRef, Refusal } from "../../kube/types.ts";
import { capitalised } from "../../text/phrases.ts";
import { noSuchKind, firstOnly } from "../client-errors.ts";

export const DEADLINE = "context deadline exceeded";
export const TIMED_OUT = "timed out waiting for the condition";

export interface Wording {
  /** Before the error that ends an operation. */
  prefix: Record<Operation, string>;
  success(deployment: Deployment): string;
  /** Gives an error its first letter. */
  sentence(text: string): string;
  missingDependencies(names: string, operation: Operation): string;
  noSuchKind(subject: ChartObject): string;
  nameInUse: string;
  emptyCrdFile: string;
  unbuiltManifest: string;
  /** Before the errors of creating the manifest's objects. */
  releaseFailed(release: string): string;
  /** The errors of creating objects side by side. */
  creationErrors(texts: string[]): string;
  /** Whether the error of a hook says which hook it was. */
  namesHooks: boolean;
  notInRelease(ref: ObjectRef): string;
  timeout: string;
  /** The object that stores a revision. */
  record(release: string, revision: number): string;
}

const dependencyError = (names: string, quote: string): string =>
  `an error occurred while checking for chart dependencies. You may need to run ${quote}helm dependency build${quote} to fetch missing dependencies: found in Chart.yaml, but missing in charts/ directory: ${names}`;

export const HELM_3_WORDING: Wording = {
  prefix: {
    install: "Error: INSTALLATION FAILED: ",
    upgrade: "Error: UPGRADE FAILED: ",
    rollback: "Error: ",
    uninstall: "Error: ",
  },
  success: ({ operation, release, flags }) =>
    ({
      install: `STATUS: ${flags.dryRun ? "pending-install" : "deployed"}`,
      upgrade: `Release "${release}" has been upgraded. Happy Helming!`,
      rollback: "Rollback was a success! Happy Helming!",
      uninstall: `release "${release}" uninstalled`,
    })[operation],
  sentence: capitalised,
  missingDependencies: (names) => capitalised(dependencyError(names, "`")),
  noSuchKind,
  nameInUse: "cannot re-use a name that is still in use",
  emptyCrdFile: "no objects visited",
  unbuiltManifest: "unable to build kubernetes objects from release manifest",
  releaseFailed: () => "",
  creationErrors: (texts) =>
    `${[`${texts.length} ${texts.length === 1 ? "error" : "errors"} occurred:`, ...texts].join("\n\t* ")}\n\n`,
  namesHooks: true,
  notInRelease: ({ kind, name }) => `no ${kind} with the name "${name}" found`,
  timeout: DEADLINE,
  record: (release, revision) => `Secret "sh.helm.release.v1.${release}.v${revision}"`,
};

export const HELM_4_WORDING: Wording = {
  ...HELM_3_WORDING,
  sentence: (text) => text,
  missingDependencies: (names, operation) =>
    operation === "install" ? dependencyError(names, "'") : capitalised(dependencyError(names, "'")),
  nameInUse: "release name check failed: cannot reuse a name that is still in use",
  emptyCrdFile: "resources are empty",
  creationErrors: (texts) => texts.join("\n"),
};

export const HELM_2_WORDING: Wording = {
  ...HELM_3_WORDING,
  prefix: { ...HELM_3_WORDING.prefix, install: "Error: " },
  success: ({ operation, release, flags }) =>
    ({
      install: flags.dryRun ? `NAME: ${release}` : "STATUS: DEPLOYED",
      upgrade: `Release "${release}" has been upgraded.`,
      rollback: "Rollback was a success.",
      uninstall: `release "${release}" deleted`,
    })[operation],
  missingDependencies: (names) => `found in requirements.yaml, but missing in charts/ directory: ${names}`,
  noSuchKind: ({ ref }) =>
    `unable to recognize "": no matches for kind "${ref.kind}" in version "${ref.apiVersion}"`,
  unbuiltManifest: "validation failed",
  releaseFailed: (release) => `release ${release} failed: `,
  creationErrors: firstOnly,
  namesHooks: false,
  notInRelease: ({ kind, name }) =>
    `kind ${kind} with the name "${name}" already exists in the cluster and wasn't defined in the previous release`,
  timeout: TIMED_OUT,
  record: (release, revision) => `ConfigMap "${release}.v${revision}"`,
};

export function describeLive(ref: ObjectRef, namespace: string): string {
  return `${ref.kind} "${ref.name}" in namespace "${namespace}"`;
}

export function applyFailed(ref: ObjectRef, namespace: string, refusal: Refusal): string {
  const what =
    refusal.reason === "field-conflict" ? "conflict occurred while applying" : "server-side apply failed for";
  const api = `${groupOf(ref.apiVersion)}/${versionOf(ref.apiVersion)}`;
  return `${what} object ${namespace}/${ref.name} ${api}, Kind=${ref.kind}: ${refusal.message}`;
}
