// The errors that Helm prints, so that people recognise them.
import type { HelmVersion } from "../helm/types.ts";
import { textAt } from "../json/value.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import type { ObjectRef, Refusal } from "../kube/types.ts";
import type { Scenario } from "./scenario.ts";
import type { ChartObject } from "./trace.ts";

export function failurePrefix({ helm, operation }: Scenario): string {
  if (operation === "upgrade") return "Error: UPGRADE FAILED: ";
  return operation === "install" && helm !== 2 ? "Error: INSTALLATION FAILED: " : "Error: ";
}

export function successMessage({ helm, operation, release, flags }: Scenario): string {
  if (operation === "uninstall") return `release "${release}" ${helm === 2 ? "deleted" : "uninstalled"}`;
  if (operation === "upgrade")
    return `Release "${release}" has been upgraded.${helm === 2 ? "" : " Happy Helming!"}`;
  if (helm === 2) return flags.dryRun ? `NAME: ${release}` : "STATUS: DEPLOYED";
  return `STATUS: ${flags.dryRun ? "pending-install" : "deployed"}`;
}

/** Helm 4 starts in lower case the errors that Helm 3 capitalises. */
export function sentence(helm: HelmVersion, text: string): string {
  return helm === 4 ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function missingDependencies({ helm, operation }: Scenario, names: string[]): string {
  const cause = `found in ${helm === 2 ? "requirements" : "Chart"}.yaml, but missing in charts/ directory: ${names.join(", ")}`;
  if (helm === 2) return cause;
  const quote = helm === 4 ? "'" : "`";
  const hint = `You may need to run ${quote}helm dependency build${quote} to fetch missing dependencies`;
  return sentence(
    operation === "install" ? helm : 3,
    `an error occurred while checking for chart dependencies. ${hint}: ${cause}`,
  );
}

export function noSuchKind(helm: HelmVersion, { ref, object }: ChartObject): string {
  const cause = `no matches for kind "${ref.kind}" in version "${ref.apiVersion}"`;
  if (helm === 2) return `unable to recognize "": ${cause}`;
  const place = `name: "${ref.name}" namespace: "${textAt(object, "metadata", "namespace")}"`;
  return `resource mapping not found for ${place} from "": ${cause}\nensure CRDs are installed first`;
}

export function malformed({ ref, item }: ChartObject): string {
  if (ref.kind && ref.apiVersion) {
    return item === undefined
      ? 'error validating "": error validating data: invalid object to validate'
      : "*unstructured.Unstructured is not a list: no Items field in this object";
  }
  const missing = [ref.apiVersion ? "" : "apiVersion not set", ref.kind ? "" : "kind not set"].filter(
    Boolean,
  );
  return `error validating "": error validating data: ${bracketed(missing)}`;
}

export function describeLive(ref: ObjectRef, namespace: string): string {
  return `${ref.kind} "${ref.name}" in namespace "${namespace}"`;
}

export function applyFailed(ref: ObjectRef, namespace: string, refusal: Refusal): string {
  const what =
    refusal.reason === "field-conflict" ? "conflict occurred while applying" : "server-side apply failed for";
  const api = `${groupOf(ref.apiVersion)}/${versionOf(ref.apiVersion)}`;
  return `${what} object ${namespace}/${ref.name} ${api}, Kind=${ref.kind}: ${refusal.message}`;
}

/** Several errors, as the Kubernetes client lists them. */
export function bracketed(texts: string[]): string {
  const distinct = [...new Set(texts)];
  return distinct.length === 1 ? distinct.join() : `[${distinct.join(", ")}]`;
}

/** The errors of creating objects side by side. */
export function creationErrors(helm: HelmVersion, texts: string[]): string {
  if (helm === 4) return texts.join("\n");
  if (helm === 2) return firstOnly(texts);
  const heading = `${texts.length} ${texts.length === 1 ? "error" : "errors"} occurred:`;
  return `${[heading, ...texts].join("\n\t* ")}\n\n`;
}

export function firstOnly([first = ""]: string[]): string {
  return first;
}
