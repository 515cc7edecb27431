// Which requests a webhook or a policy is for.
import { at, type Json, textsAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { apiVersionOf } from "../objects.ts";
import { lists } from "../pods/rights.ts";
import type { KubeObject } from "../types.ts";
import { type AdmissionRequest, namespaceRef } from "./request.ts";
import { selects } from "./selectors.ts";

export function ruleMatches(
  cluster: Pick<Cluster, "resolve">,
  rule: Json,
  { operation, served }: Pick<AdmissionRequest, "operation" | "served">,
  equivalents: boolean,
): boolean {
  const isEquivalent = (version: string): boolean =>
    cluster.resolve(apiVersionOf({ group: served.group, version }), served.kind) !== undefined;
  return (
    lists(rule, "operations", operation) &&
    lists(rule, "apiGroups", served.group) &&
    lists(rule, "resources", served.plural, `${served.plural}/*`, "*/*") &&
    at(rule, "scope") !== (served.namespaced ? "Cluster" : "Namespaced") &&
    (lists(rule, "apiVersions", served.version) ||
      (equivalents && textsAt(rule, "apiVersions").some(isEquivalent)))
  );
}

export function selectorsMatch(
  cluster: Cluster,
  selectors: Json | undefined,
  { served, ref, object, old }: AdmissionRequest,
): boolean {
  const labelsOf = (each: KubeObject | undefined): Json | undefined => at(each, "metadata", "labels");
  const isSelected = (each: KubeObject | undefined): boolean =>
    each !== undefined && selects(at(selectors, "objectSelector"), labelsOf(each));
  if (!isSelected(object) && !isSelected(old)) return false;
  const isNamespace = served.group === "" && served.kind === "Namespace";
  if (!isNamespace && !served.namespaced) return true;
  const namespace = isNamespace ? (object ?? old) : cluster.find(namespaceRef(ref.namespace))?.object;
  return selects(at(selectors, "namespaceSelector"), labelsOf(namespace));
}
