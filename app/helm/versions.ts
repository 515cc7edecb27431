import type { HelmVersion } from "./types.ts";

/** All that differs between Helm 2.17, 3.19 and 4.2. */
export interface HelmTraits {
  /** The release that is modelled. */
  version: string;
  /** Kinds that are not listed come after these, by name. */
  kindOrder: readonly string[];
  uninstallOrder: readonly string[];
  /** Whether files under crds/ are installed. */
  crdsFolder: boolean;
  /** Whether Chart.yaml may list dependencies and a type, and is checked in full. requirements.yaml always counts. */
  modernChartYaml: boolean;
  /** Whether a chart whose apiVersion is neither v1 nor v2, or whose name is "." or "..", is refused. */
  strictChartYaml: boolean;
  /** Whether values.schema.json is checked. */
  valuesSchema: boolean;
  /** Whether every document of a values file counts, or only the first. */
  multiDocumentValues: boolean;
  /** Whether a `null` in a chart's own values.yaml is dropped as if it had not been written. */
  dropsNullDefaults: boolean;
  /** Whether `--set-json` also takes a whole JSON object. */
  setJsonObjects: boolean;
}

const words = (text: string): string[] => text.trim().split(/\s+/);
const without = (kinds: string[], ...unwanted: string[]): string[] =>
  kinds.filter((kind) => !unwanted.includes(kind));

const INSTALL_ORDER = words(`
  PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
  ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
  CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList
  Role RoleList RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet
  Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService`);

const UNINSTALL_ORDER = words(`
  APIService Ingress IngressClass Service CronJob Job StatefulSet HorizontalPodAutoscaler Deployment
  ReplicaSet ReplicationController Pod DaemonSet RoleBindingList RoleBinding RoleList Role
  ClusterRoleBindingList ClusterRoleBinding ClusterRoleList ClusterRole CustomResourceDefinition
  PersistentVolumeClaim PersistentVolume StorageClass ConfigMap SecretList Secret ServiceAccount
  PodDisruptionBudget PodSecurityPolicy LimitRange ResourceQuota NetworkPolicy Namespace PriorityClass`);

const WEBHOOKS = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];

/** Helm 2 lacks three kinds, and has ServiceAccount next to CustomResourceDefinition. */
function helm2Order(order: string[], neighbours: string[]): string[] {
  return without(order, "PriorityClass", "SecretList", "IngressClass", "ServiceAccount").flatMap((kind) =>
    kind === "CustomResourceDefinition" ? neighbours : kind,
  );
}

export const HELM_TRAITS: Record<HelmVersion, HelmTraits> = {
  2: {
    version: "2.17.0",
    kindOrder: helm2Order(INSTALL_ORDER, ["ServiceAccount", "CustomResourceDefinition"]),
    uninstallOrder: helm2Order(UNINSTALL_ORDER, ["CustomResourceDefinition", "ServiceAccount"]),
    crdsFolder: false,
    modernChartYaml: false,
    strictChartYaml: false,
    valuesSchema: false,
    multiDocumentValues: false,
    dropsNullDefaults: false,
    setJsonObjects: false,
  },
  3: {
    version: "3.19.0",
    kindOrder: INSTALL_ORDER,
    uninstallOrder: UNINSTALL_ORDER,
    crdsFolder: true,
    modernChartYaml: true,
    strictChartYaml: false,
    valuesSchema: true,
    multiDocumentValues: false,
    dropsNullDefaults: false,
    setJsonObjects: false,
  },
  4: {
    version: "4.2.0",
    kindOrder: [...INSTALL_ORDER, ...WEBHOOKS],
    uninstallOrder: [...WEBHOOKS.toReversed(), ...UNINSTALL_ORDER],
    crdsFolder: true,
    modernChartYaml: true,
    strictChartYaml: true,
    valuesSchema: true,
    multiDocumentValues: true,
    dropsNullDefaults: true,
    setJsonObjects: true,
  },
};
