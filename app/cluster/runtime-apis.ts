import { groupBy } from "../collections/group-by.ts";
import type { ChartObject } from "../deployment/objects.ts";
import { at, isObject, listAt, textAt, textsAt, type Json } from "../json/value.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import { allows } from "../kube/pods/rights.ts";
import type { KubeObject, ObjectRef } from "../kube/types.ts";
import { knownProject } from "./known-projects.ts";

function mayCreateCrds(rule: Json): boolean {
  return allows([rule], "apiextensions.k8s.io", "customresourcedefinitions", "create");
}

function imagesOf({ object }: ChartObject): string[] {
  return listAt(object, "spec", "template", "spec", "containers").map((container) =>
    textAt(container, "image"),
  );
}

/** An operator also names the groups of other projects that it works with, and does not register those. */
export function isOwnGroup(chart: readonly ChartObject[], group: string): boolean {
  const project = knownProject(group);
  return !project || chart.flatMap(imagesOf).some((image) => image.includes(project.image));
}

export function registersGroup(chart: readonly ChartObject[], group: string): ChartObject[] {
  const roles = chart.filter(({ ref }) => ref.kind === "ClusterRole" || ref.kind === "Role");
  const having = (holds: (rule: Json) => boolean): ChartObject[] =>
    roles.filter(({ object }) => listAt(object, "rules").some(holds));
  const creators = having(mayCreateCrds).filter(({ ref }) => ref.kind === "ClusterRole");
  const namesGroup = having((rule) => textsAt(rule, "apiGroups").includes(group)).length > 0;
  return namesGroup && isOwnGroup(chart, group) ? creators : [];
}

/** Whether an APIService hands a version to a pod. A server also lists one, without a Service, for each of its own. */
export function aggregates(object: KubeObject, apiVersion: string): boolean {
  return (
    object.kind === "APIService" &&
    isObject(at(object, "spec", "service")) &&
    textAt(object, "spec", "group") === groupOf(apiVersion) &&
    textAt(object, "spec", "version") === versionOf(apiVersion)
  );
}

/** The objects which show that a pod supplies a kind: its APIService, or RBAC that may create CRDs and names its group. */
export function runtimeProviders(
  objects: readonly ChartObject[],
  ref: ObjectRef,
  server: ApiServer,
): ChartObject[] {
  const group = groupOf(ref.apiVersion);
  if (isBuiltInGroup(group) || server.crdFor(group, ref.kind)) return [];
  const service = objects.find(({ object }) => aggregates(object, ref.apiVersion));
  if (service) return [service];
  const charts = groupBy(objects, ({ document }) => document.chart);
  return [...charts.values()].flatMap((chart) => registersGroup(chart, group));
}
