// Workloads that need things, for tests.
import { hook } from "./manifests.ts";

export const READS_TOKEN = { envFrom: [{ secretRef: { name: "token" } }] };

export function podSpec(container = {}, spec = {}) {
  return { containers: [{ name: "main", image: "acme.test/main:1", ...container }], ...spec };
}

export function secret(annotations?, stringData = { user: "demo" }) {
  return { apiVersion: "v1", kind: "Secret", metadata: { name: "token", annotations }, stringData };
}

export function account(annotations?) {
  return { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "shop", annotations } };
}

export function running(kind, pod = podSpec(READS_TOKEN), spec = {}) {
  const labels = { app: "shop" };
  const template = { metadata: { labels }, spec: pod };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name: "shop" },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

/** Without `events` it is an ordinary template. */
export function task(events, pod = podSpec(READS_TOKEN), spec = {}) {
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: "task", annotations: events ? hook(events) : undefined },
    spec: { template: { spec: { restartPolicy: "Never", ...pod } }, ...spec },
  };
}

/** The account `shop`, with one right. */
export function entitled(apiGroup, resource, verbs, annotations?) {
  const [apiVersion, metadata] = ["rbac.authorization.k8s.io/v1", { name: "shop", annotations }];
  return [
    account(annotations),
    {
      apiVersion,
      kind: "ClusterRole",
      metadata,
      rules: [{ apiGroups: [apiGroup], resources: [resource], verbs }],
    },
    {
      apiVersion,
      kind: "ClusterRoleBinding",
      metadata,
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "shop" },
      subjects: [{ kind: "ServiceAccount", name: "shop", namespace: "demo" }],
    },
  ];
}
