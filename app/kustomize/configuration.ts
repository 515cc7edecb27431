// What kustomize knows of built-in kinds, and what `configurations` adds to that.
import { listAt, type Json } from "../json/value.ts";
import { type FieldSpec, fieldSpecOf, type Kinds, kindsOf } from "./fields.ts";

/** The fields that name an object of some kind. */
export interface Reference {
  to: Kinds;
  fields: FieldSpec[];
}

const LISTS = [
  "namespace",
  "namePrefix",
  "nameSuffix",
  "commonLabels",
  "templateLabels",
  "commonAnnotations",
  "images",
  "replicas",
  "varReference",
] as const;

export type Configuration = Record<(typeof LISTS)[number], FieldSpec[]> & { nameReference: Reference[] };

const TEMPLATED = ["Deployment", "ReplicaSet", "DaemonSet", "StatefulSet", "Job", "ReplicationController"];
const CRON_TEMPLATE = "spec/jobTemplate/spec/template";

function fields(kinds: string[], paths: string[], create = false): FieldSpec[] {
  return kinds.flatMap((kind) => paths.map((path) => ({ kind, path, create })));
}

function inPods(paths: string[], ...except: string[]): FieldSpec[] {
  const homes = [
    ["Pod", "spec"],
    ["PodTemplate", "template/spec"],
    ["CronJob", `${CRON_TEMPLATE}/spec`],
    ...TEMPLATED.map((kind) => [kind, "spec/template/spec"]),
  ];
  return homes
    .filter(([kind = ""]) => !except.includes(kind))
    .flatMap(([kind, home]) => paths.map((path) => ({ kind, path: `${home}/${path}` })));
}

function inContainers(...paths: string[]): string[] {
  return paths.flatMap((path) => [`containers/${path}`, `initContainers/${path}`]);
}

function inMetadata(key: string): FieldSpec[] {
  return [
    { path: `metadata/${key}`, create: true },
    ...fields(TEMPLATED, [`spec/template/metadata/${key}`], true),
    ...fields(["CronJob"], [`spec/jobTemplate/metadata/${key}`, `${CRON_TEMPLATE}/metadata/${key}`], true),
  ];
}

const TEMPLATE_LABELS = [
  ...inMetadata("labels"),
  ...fields(["StatefulSet"], ["spec/volumeClaimTemplates[]/metadata/labels"], true),
];

const POD_SELECTORS = [
  "topologySpreadConstraints",
  ...["podAffinity", "podAntiAffinity"].flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ]),
].map((path) => `spec/template/spec/${path}/labelSelector/matchLabels`);

const SELECTORS: FieldSpec[] = [
  ...["Service", "ReplicationController"].map((kind) => ({
    kind,
    version: "v1",
    path: "spec/selector",
    create: true,
  })),
  ...fields(["Deployment", "ReplicaSet", "DaemonSet", "StatefulSet"], ["spec/selector/matchLabels"], true),
  ...fields(["Deployment", "StatefulSet"], POD_SELECTORS),
  ...fields(["Job", "PodDisruptionBudget"], ["spec/selector/matchLabels"]),
  ...fields(["CronJob"], ["spec/jobTemplate/spec/selector/matchLabels"]),
  ...["", "ingress/from/", "egress/to/"].map((rule) => ({
    group: "networking.k8s.io",
    kind: "NetworkPolicy",
    path: `spec/${rule}podSelector/matchLabels`,
  })),
];

const RBAC = "rbac.authorization.k8s.io";
const BINDINGS = ["RoleBinding", "ClusterRoleBinding"];
const RULES = fields(["Role", "ClusterRole"], ["rules/resourceNames"]);
const NGINX = "metadata/annotations/nginx.ingress.kubernetes.io\\/";

function reference(to: Kinds, ...lists: FieldSpec[][]): Reference {
  return { to, fields: lists.flat() };
}

const REFERENCES: Reference[] = [
  ...["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"].map((kind) =>
    reference({ kind }, fields(["HorizontalPodAutoscaler"], ["spec/scaleTargetRef/name"])),
  ),
  reference(
    { kind: "ConfigMap", version: "v1" },
    inPods(
      [
        ...inContainers("env/valueFrom/configMapKeyRef/name", "envFrom/configMapRef/name"),
        "volumes/configMap/name",
        "volumes/projected/sources/configMap/name",
      ],
      "ReplicationController",
    ),
    RULES,
    fields(["Ingress"], [`${NGINX}fastcgi-params-configmap`]),
  ),
  reference(
    { kind: "Secret", version: "v1" },
    inPods(
      [
        ...inContainers("env/valueFrom/secretKeyRef/name", "envFrom/secretRef/name"),
        "volumes/secret/secretName",
        "volumes/projected/sources/secret/name",
        "imagePullSecrets/name",
      ],
      "ReplicationController",
    ),
    RULES,
    fields(
      ["Ingress"],
      [
        "spec/tls/secretName",
        "metadata/annotations/ingress.kubernetes.io\\/auth-secret",
        `${NGINX}auth-secret`,
        `${NGINX}auth-tls-secret`,
      ],
    ),
    fields(["ServiceAccount"], ["imagePullSecrets/name"]),
    fields(
      ["StorageClass"],
      ["secretName", "adminSecretName", "userSecretName", "secretRef"].map((key) => `parameters/${key}`),
    ),
    fields(["Service"], ["spec/template/spec/containers/env/valueFrom/secretKeyRef/name"]),
    fields(["PersistentVolume"], ["spec/azureFile/secretName"]),
  ),
  reference(
    { kind: "Service", version: "v1" },
    fields(["StatefulSet"], ["spec/serviceName"]),
    fields(
      ["Ingress"],
      [
        "spec/rules/http/paths/backend/serviceName",
        "spec/rules/http/paths/backend/service/name",
        "spec/backend/serviceName",
        "spec/defaultBackend/service/name",
      ],
    ),
    fields(["APIService"], ["spec/service/name"]),
    fields(
      ["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"],
      ["webhooks/clientConfig/service"],
    ),
  ),
  reference({ kind: "Role", group: RBAC }, fields(["RoleBinding"], ["roleRef/name"])),
  reference({ kind: "ClusterRole", group: RBAC }, fields(BINDINGS, ["roleRef/name"])),
  reference(
    { kind: "ServiceAccount", version: "v1" },
    fields(BINDINGS, ["subjects"]),
    inPods(["serviceAccountName"], "ReplicaSet", "PodTemplate"),
  ),
  reference(
    { kind: "PersistentVolumeClaim" },
    inPods(["volumes/persistentVolumeClaim/claimName"], "ReplicaSet", "PodTemplate"),
  ),
  reference(
    { kind: "PersistentVolume" },
    fields(["PersistentVolumeClaim"], ["spec/volumeName"]),
    fields(["ClusterRole"], ["rules/resourceNames"]),
  ),
  reference(
    { kind: "StorageClass" },
    fields(["PersistentVolume", "PersistentVolumeClaim"], ["spec/storageClassName"]),
    fields(["StatefulSet"], ["spec/volumeClaimTemplates/spec/storageClassName"]),
  ),
  reference({ kind: "PriorityClass" }, inPods(["priorityClassName"], "ReplicaSet", "PodTemplate")),
  reference(
    { kind: "ValidatingAdmissionPolicy" },
    fields(["ValidatingAdmissionPolicyBinding"], ["spec/policyName"]),
  ),
];

export const BUILT_IN: Configuration = {
  namespace: [
    { kind: "Namespace", version: "v1", path: "metadata/name" },
    { kind: "APIService", path: "spec/service/namespace", create: true },
    { kind: "CustomResourceDefinition", path: "spec/conversion/webhook/clientConfig/service/namespace" },
  ],
  namePrefix: [{ path: "metadata/name" }],
  nameSuffix: [{ path: "metadata/name" }],
  commonLabels: [...TEMPLATE_LABELS, ...SELECTORS],
  templateLabels: TEMPLATE_LABELS,
  commonAnnotations: inMetadata("annotations"),
  images: [{ path: "spec/volumes/image/reference" }, { path: "spec/template/spec/volumes/image/reference" }],
  replicas: fields(
    ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"],
    ["spec/replicas"],
    true,
  ),
  varReference: [
    ...inPods([
      ...inContainers("args", "command", "env/value", "volumeMounts/mountPath"),
      "volumes/nfs/server",
    ]),
    ...fields(["Ingress"], ["spec/rules/host", "spec/tls/hosts", "spec/tls/secretName"]),
    ...fields(["Service"], ["spec/ports/port", "spec/ports/targetPort"]),
    ...fields(["PersistentVolume"], ["spec/nfs/server"]),
    ...fields(["Deployment"], ["spec/template/metadata/annotations"]),
    { path: "metadata/labels" },
    { path: "metadata/annotations" },
  ],
  nameReference: REFERENCES,
};

/** The built-in configuration with that of some files. */
export function configurationWith(files: ReadonlySet<Json>): Configuration {
  const written = (key: string): Json[] => [...files].flatMap((file) => listAt(file, key));
  const configuration = { ...BUILT_IN };
  for (const key of LISTS) configuration[key] = [...BUILT_IN[key], ...written(key).map(fieldSpecOf)];
  configuration.nameReference = [
    ...REFERENCES,
    ...written("nameReference").map((each) =>
      reference(kindsOf(each), listAt(each, "fieldSpecs").map(fieldSpecOf)),
    ),
  ];
  return configuration;
}
