import { listAt, textAt, textsAt, type Json } from "../input/json.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import type { ObjectRef } from "../kube/types.ts";
import { knownProject } from "./known-projects.ts";
import type { ChartObject } from "./trace.ts";

function mayCreateCrds(rule: Json): boolean {
  const allows = (key: string, ...wanted: string[]): boolean =>
    textsAt(rule, key).some((item) => item === "*" || wanted.includes(item));
  return (
    allows("apiGroups", "apiextensions.k8s.io") &&
    allows("resources", "customresourcedefinitions") &&
    allows("verbs", "create")
  );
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

/** The objects which show that a pod supplies a kind: its APIService, or RBAC that may create CRDs and names its group. */
export function runtimeProviders(
  objects: readonly ChartObject[],
  ref: ObjectRef,
  server: ApiServer,
): ChartObject[] {
  const group = groupOf(ref.apiVersion);
  if (isBuiltInGroup(group) || server.crdFor(group, ref.kind)) return [];
  const service = objects.find(
    ({ ref: { kind }, object }) =>
      kind === "APIService" &&
      textAt(object, "spec", "group") === group &&
      textAt(object, "spec", "version") === versionOf(ref.apiVersion),
  );
  if (service) return [service];
  const charts = new Set(
    objects.filter(({ ref: { kind } }) => kind === "ClusterRole").map(({ document }) => document.chart),
  );
  return [...charts].flatMap((chart) =>
    registersGroup(
      objects.filter(({ document }) => document.chart === chart),
      group,
    ),
  );
}
