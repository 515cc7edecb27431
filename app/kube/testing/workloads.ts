// The smallest built-in objects that a server takes.

const labels = { app: "web" };

export const named = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: "web" }, ...rest });

export function pod(container = {}, spec = {}) {
  return {
    metadata: { labels },
    spec: { containers: [{ name: "web", image: "web:1", ...container }], ...spec },
  };
}

export function deployment(spec = {}, template = pod()) {
  return named("apps/v1", "Deployment", { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

export function statefulSet(spec = {}, template = pod()) {
  const volumeClaimTemplates = [{ metadata: { name: "data" }, spec: claim().spec }];
  return {
    ...deployment({ serviceName: "web", volumeClaimTemplates, ...spec }, template),
    kind: "StatefulSet",
  };
}

export function job(spec = {}, template = pod({}, { restartPolicy: "Never" })) {
  return named("batch/v1", "Job", { spec: { template, ...spec } });
}

export function cronJob(spec = {}) {
  return named("batch/v1", "CronJob", {
    spec: { schedule: "@daily", jobTemplate: { spec: job().spec }, ...spec },
  });
}

export function service(spec = {}) {
  return named("v1", "Service", { spec: { ports: [{ port: 80 }], ...spec } });
}

export function claim(spec = {}) {
  const resources = { requests: { storage: "1Gi" } };
  return named("v1", "PersistentVolumeClaim", {
    spec: { accessModes: ["ReadWriteOnce"], resources, ...spec },
  });
}
