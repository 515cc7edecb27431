import type { HelmVersion } from "./types.ts";

/** How Helm 2.17, 3.19 and 4.2 differ in reading and rendering a chart. For deploying it, see `deployer/helm/`. */
export interface HelmTraits {
  /** The release that is modelled. */
  version: string;
  /** Kinds that are not listed come after these, by name. */
  kindOrder: readonly string[];
  uninstallOrder: readonly string[];
  templates: TemplateTraits;
  checksReleaseName: boolean;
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
  /** Whether an alias gets its own copy of what is below its chart. If not, the chart's other uses show through. */
  aliasesAreCopies: boolean;
  /** Whether `--set-json` also takes a whole JSON object. */
  setJsonObjects: boolean;
}

/** What differs in rendering. */
interface TemplateTraits {
  /** Whether templates see Tiller: `.Release.Time`, `TillerVersion`, and a `toYaml` that keeps its last newline. */
  tiller: boolean;
  /** What `.Chart` is. */
  chartObject: "protobuf" | "struct" | "map";
  /** The Go packages that `%T` names for `.Values`, and that errors name for a document. */
  package: string;
  headPackage: string;
  /** The fields of `.Capabilities.HelmVersion` that follow the commit's. */
  build: Readonly<Record<string, string>>;
  /** Functions that only a later Helm has. */
  lacks: readonly string[];
  /** How `toToml` writes a float: never with an exponent, or as `%g`. */
  tomlFloats: "f" | "g";
  /** Hooks that it knows, besides those before and after an operation. */
  otherHooks: readonly string[];
  /** Whether the last document of a file keeps the blank lines after it. */
  keepsTrailingSpace: boolean;
  /** Whether a suffix such as `-gke.1` stays in `.KubeVersion.Version`, and out of the check of `kubeVersion`. */
  keepsVendorSuffix: boolean;
  /** Whether an error in a template is laid out with a paragraph for each include. */
  multilineErrors: boolean;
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

const HELM_3_TEMPLATES: TemplateTraits = {
  tiller: false,
  chartObject: "struct",
  package: "chartutil",
  headPackage: "releaseutil",
  build: { GoVersion: "go1.25.1" },
  lacks: ["mustToYaml", "mustToToml"],
  tomlFloats: "f",
  otherHooks: ["test"],
  keepsTrailingSpace: false,
  keepsVendorSuffix: false,
  multilineErrors: false,
};

export const HELM_TRAITS: Record<HelmVersion, HelmTraits> = {
  2: {
    version: "2.17.0",
    templates: {
      ...HELM_3_TEMPLATES,
      tiller: true,
      chartObject: "protobuf",
      lacks: words("mustToYaml mustToToml toYamlPretty fromToml fromYamlArray fromJsonArray lookup"),
      otherHooks: ["crd-install", "test-success", "test-failure"],
    },
    kindOrder: helm2Order(INSTALL_ORDER, ["ServiceAccount", "CustomResourceDefinition"]),
    uninstallOrder: helm2Order(UNINSTALL_ORDER, ["CustomResourceDefinition", "ServiceAccount"]),
    checksReleaseName: false,
    crdsFolder: false,
    modernChartYaml: false,
    strictChartYaml: false,
    valuesSchema: false,
    multiDocumentValues: false,
    dropsNullDefaults: false,
    aliasesAreCopies: false,
    setJsonObjects: false,
  },
  3: {
    version: "3.19.0",
    templates: HELM_3_TEMPLATES,
    kindOrder: INSTALL_ORDER,
    uninstallOrder: UNINSTALL_ORDER,
    checksReleaseName: true,
    crdsFolder: true,
    modernChartYaml: true,
    strictChartYaml: false,
    valuesSchema: true,
    multiDocumentValues: false,
    dropsNullDefaults: false,
    aliasesAreCopies: false,
    setJsonObjects: false,
  },
  4: {
    version: "4.2.0",
    templates: {
      ...HELM_3_TEMPLATES,
      chartObject: "map",
      package: "common",
      headPackage: "util",
      build: { GoVersion: "go1.26.3", KubeClientVersion: "v1.36" },
      lacks: [],
      tomlFloats: "g",
      keepsTrailingSpace: true,
      keepsVendorSuffix: true,
      multilineErrors: true,
    },
    kindOrder: [...INSTALL_ORDER, ...WEBHOOKS],
    uninstallOrder: [...WEBHOOKS.toReversed(), ...UNINSTALL_ORDER],
    checksReleaseName: true,
    crdsFolder: true,
    modernChartYaml: true,
    strictChartYaml: true,
    valuesSchema: true,
    multiDocumentValues: true,
    dropsNullDefaults: true,
    aliasesAreCopies: true,
    setJsonObjects: true,
  },
};
