// Errors of the Kubernetes client library, which every deployer is built on.
import type { ChartObject } from "../deployment/objects.ts";
import { textAt } from "../json/value.ts";

export function noSuchKind({ ref, object }: ChartObject): string {
  const place = `name: "${ref.name}" namespace: "${textAt(object, "metadata", "namespace")}"`;
  return `resource mapping not found for ${place} from "": no matches for kind "${ref.kind}" in version "${ref.apiVersion}"\nensure CRDs are installed first`;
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

/** Several errors, as the Kubernetes client lists them. */
export function bracketed(texts: string[]): string {
  const distinct = [...new Set(texts)];
  return distinct.length === 1 ? distinct.join() : `[${distinct.join(", ")}]`;
}

export function firstOnly([first = ""]: string[]): string {
  return first;
}
