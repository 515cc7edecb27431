// Small built-in objects for tests.

export function claim(name = "data", { annotations, size = "1Gi" } = {}) {
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: size } } };
  return { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name, annotations }, spec };
}

export function workload(kind, { selector = { app: "web" }, labels = selector, ...spec } = {}) {
  const template = { metadata: { labels }, spec: { containers: [{ name: "web", image: "web:1" }] } };
  return {
    apiVersion: "apps/v1",
    kind,
    metadata: { name: "web" },
    spec: { selector: { matchLabels: selector }, template, ...spec },
  };
}

export function job(image, annotations?) {
  const template = { spec: { restartPolicy: "Never", containers: [{ name: "migrate", image }] } };
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: "migrate", annotations },
    spec: { template },
  };
}
