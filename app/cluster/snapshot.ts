// What to ask kubectl for a snapshot of a cluster. The command runs these, and the page spells them out.

import { textAt } from "../json/value.ts";
import type { KubeObject } from "../kube/types.ts";

/** Field managers decide Helm 4's conflicts, and kubectl leaves them out unless asked. */
const AS_YAML = ["-o", "yaml", "--show-managed-fields"];

export const SNAPSHOT_QUERIES = [
  ["version", "-o", "yaml"],
  [
    "get",
    "crds,apiservices,namespaces,validatingwebhookconfigurations,mutatingwebhookconfigurations",
    ...AS_YAML,
  ],
  ["get", "secrets", "-A", "-l", "owner=helm", "-o", "yaml"],
];

export const CRD_NAMES = ["get", "crds", "-o", "jsonpath={.items[*].metadata.name}"];

export function resourcesQuery(crds: string): string[] {
  return ["get", crds, "-A", ...AS_YAML];
}

/** Only a list of all namespaces has these, so one that it lacks is not there. */
export function listsNamespaces(objects: KubeObject[]): boolean {
  const names = objects
    .filter(({ kind }) => kind === "Namespace")
    .map((each) => textAt(each, "metadata", "name"));
  return ["default", "kube-public", "kube-system"].every((name) => names.includes(name));
}

/** The same as one command for a POSIX shell. The new file is for its owner's eyes only. */
export function snapshotScript(): string {
  const call = (query: string[]): string =>
    `kubectl ${query.map((word) => (word.includes("{") ? `'${word}'` : word)).join(" ")}`;
  const resources = `for crd in $(${call(CRD_NAMES)}); do echo ---; ${call(resourcesQuery("$crd"))}; done`;
  return `(umask 077; { ${SNAPSHOT_QUERIES.map(call).join(" && echo --- && ")} && ${resources}; } > cluster.yaml)`;
}
