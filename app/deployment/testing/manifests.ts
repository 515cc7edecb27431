// Small objects for tests, all in the group acme.test.
import { stringify } from "yaml";

export const GROUP = "acme.test";
export const KEEP = { "helm.sh/resource-policy": "keep" };

export function hook(events, weight?, deletePolicy?) {
  return {
    "helm.sh/hook": events,
    ...(weight !== undefined && { "helm.sh/hook-weight": String(weight) }),
    ...(deletePolicy && { "helm.sh/hook-delete-policy": deletePolicy }),
  };
}

export function ownedBy(release, namespace = "demo") {
  return {
    labels: { "app.kubernetes.io/managed-by": "Helm" },
    annotations: { "meta.helm.sh/release-name": release, "meta.helm.sh/release-namespace": namespace },
  };
}

export function version(name, { fields = { size: { type: "integer" } }, spec = {}, ...rest } = {}) {
  const properties = { spec: { type: "object", properties: fields, ...spec } };
  return {
    name,
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties } },
    ...rest,
  };
}

export function crd(
  kind,
  { annotations, labels, fields, versions = [version("v1", { fields })], spec } = {},
) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${GROUP}`, annotations, labels },
    spec: { group: GROUP, scope: "Namespaced", names: { kind, plural }, versions, ...spec },
  };
}

export function resource(kind, { name = "main", at = "v1", spec = { size: 1 }, ...metadata } = {}) {
  return { apiVersion: `${GROUP}/${at}`, kind, metadata: { name, ...metadata }, spec };
}

export function configMap(name = "settings", metadata = {}) {
  return { apiVersion: "v1", kind: "ConfigMap", metadata: { name, ...metadata }, data: { mode: "calm" } };
}

export function namespace(name, metadata = {}) {
  return { apiVersion: "v1", kind: "Namespace", metadata: { name, ...metadata } };
}

export function list(...items) {
  return { apiVersion: "v1", kind: "List", items };
}

/** A Deployment and the Service in front of it. */
export function operator() {
  const labels = { app: "operator" };
  const containers = [{ name: "main", image: "acme.test/operator:1" }];
  return [
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: "operator" },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
    },
    {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name: "operator" },
      spec: { selector: labels, ports: [{ port: 443 }] },
    },
  ];
}

export const OPERATOR_SERVICE = { service: { name: "operator", namespace: "demo", path: "/review" } };

export function webhook(
  resources,
  { type = "Validating", group = GROUP, operations = ["CREATE", "UPDATE"], annotations, ...rest } = {},
) {
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: `${type}WebhookConfiguration`,
    metadata: { name: "guard", annotations },
    webhooks: [
      {
        name: `guard.${GROUP}`,
        admissionReviewVersions: ["v1"],
        sideEffects: "None",
        clientConfig: OPERATOR_SERVICE,
        rules: [{ apiGroups: [group], apiVersions: ["*"], operations, resources }],
        ...rest,
      },
    ],
  };
}

export function clusterRole(...rules) {
  return {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: "operator" },
    rules,
  };
}

/** Objects, lists of them and text, as one YAML file. */
export function yamlOf(content) {
  const documents = [content].flat(2);
  return documents
    .map((item) => (typeof item === "string" ? item : stringify(item, { aliasDuplicateObjects: false })))
    .join("---\n");
}

export function onlyIf(condition, content) {
  return `{{- if ${condition} }}\n${yamlOf(content)}{{- end }}\n`;
}

/** A chart's files as text, with a Chart.yaml for it and for each subchart that has none. */
export function chartFiles(files) {
  const texts = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, yamlOf(content)]));
  const folders = Object.keys(texts).flatMap((path) => path.match(/^(charts\/[^/]+\/)+/)?.[0] ?? []);
  for (const folder of ["", ...folders]) {
    texts[`${folder}Chart.yaml`] ??= about(folder.split("/").at(-2) ?? "shop");
  }
  return texts;
}

export function about(name, rest = {}) {
  return stringify({ apiVersion: "v2", name, version: "1.0.0", ...rest });
}
