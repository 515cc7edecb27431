// The verdicts and words here are those of real servers: 1.34 unless a test names another.
import { expect, test } from "vitest";
import { cluster } from "../testing/widgets.ts";
import { claim, cronJob, deployment, job, named, pod, service, statefulSet } from "../testing/workloads.ts";

const faultOf = async (object, version) => (await cluster([], version).create(object)).refusal?.message;
const container = (fields) => deployment({}, pod(fields));
const inPod = (fields) => deployment({}, pod({}, fields));
const ingress = (path) =>
  named("networking.k8s.io/v1", "Ingress", { spec: { rules: [{ http: { paths: [path] } }] } });
const BACKEND = { service: { name: "web", port: { number: 80 } } };
const RBAC = "rbac.authorization.k8s.io/v1";
const webhooks = (fields) =>
  named("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
    webhooks: [
      {
        name: "a.b.c",
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
        clientConfig: { url: "https://a" },
        ...fields,
      },
    ],
  });

test.each([
  ["`selector` does not match template `labels`", deployment({ selector: { matchLabels: { app: "db" } } })],
  [
    "may not be 0 when `maxSurge` is 0",
    deployment({ strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: "0%" } } }),
  ],
  ["containers[0].image: Required value", container({ image: "" })],
  [
    'imagePullPolicy: Unsupported value: "always": supported values: "Always", "IfNotPresent", "Never"',
    container({ imagePullPolicy: "always" }),
  ],
  [
    'volumeMounts[0].name: Not found: "data"',
    container({ volumeMounts: [{ name: "data", mountPath: "/d" }] }),
  ],
  [
    "must be no more than 15 characters",
    container({ ports: [{ name: "prometheus-metrics", containerPort: 80 }] }),
  ],
  [
    'requests: Invalid value: "2Gi": must be less than or equal to memory limit of 1Gi',
    container({ resources: { requests: { memory: "2048Mi" }, limits: { memory: "1Gi" } } }),
  ],
  [
    "may not be specified when `value` is not empty",
    container({ env: [{ name: "A", value: "a", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } }] }),
  ],
  [
    "tcpSocket: Forbidden: may not specify more than 1 handler type",
    container({ livenessProbe: { exec: { command: ["a"] }, tcpSocket: { port: 1 } } }),
  ],
  [
    "and `privileged` to true",
    container({ securityContext: { privileged: true, allowPrivilegeEscalation: false } }),
  ],
  [
    "runAsUserName cannot be an empty string",
    inPod({ securityContext: { windowsOptions: { runAsUserName: "" } } }),
  ],
  ["hostNetwork must be true", container({ securityContext: { windowsOptions: { hostProcess: true } } })],
  ["volumes[0].nfs.server: Required value", inPod({ volumes: [{ name: "a", nfs: { path: "/" } }] })],
  [
    "value must be empty when `operator` is 'Exists'",
    inPod({ tolerations: [{ key: "a", operator: "Exists", value: "b" }] }),
  ],
  ['restartPolicy: Required value: valid values: "OnFailure", "Never"', job({}, pod())],
  ["spec.template.labels: Invalid value", { ...job(), metadata: { name: "x".repeat(64) } }],
  ["`selector` not auto-generated", job({ selector: { matchLabels: { app: "web" } } })],
  ["end of range (7) above maximum (6): 7", cronJob({ schedule: "0 0 * * 7" })],
  ["expected exactly 5 fields, found 6", cronJob({ schedule: "0 0 0 * * *" })],
  ["unknown time zone Mars/Olympus", cronJob({ timeZone: "Mars/Olympus" })],
  ["spec.ports[1].name: Required value", service({ ports: [{ name: "a", port: 1 }, { port: 2 }] })],
  ["may not be used when `type` is 'ClusterIP'", service({ ports: [{ port: 80, nodePort: 30080 }] })],
  [
    "The range of valid ports is 30000-32767",
    service({ type: "NodePort", ports: [{ port: 80, nodePort: 80 }] }),
  ],
  ["spec.resources[storage]: Required value", claim({ resources: {} })],
  [
    "data[tls.key]: Required value",
    named("v1", "Secret", { type: "kubernetes.io/tls", stringData: { "tls.crt": "" } }),
  ],
  ["a valid config key must consist of", named("v1", "ConfigMap", { data: { "a/b": "" } })],
  [
    "min value 2 is greater than max value 1",
    named("v1", "LimitRange", { spec: { limits: [{ type: "Pod", min: { cpu: 2 }, max: { cpu: 1 } }] } }),
  ],
  ["pathType must be specified", ingress({ path: "/", backend: BACKEND })],
  ["must be an absolute path", ingress({ path: "api", pathType: "Prefix", backend: BACKEND })],
  [
    "must be a strict subset of `cidr`",
    named("networking.k8s.io/v1", "NetworkPolicy", {
      spec: { egress: [{ to: [{ ipBlock: { cidr: "10.0.0.0/8", except: ["11.0.0.0/16"] } }] }] },
    }),
  ],
  [
    "cannot be both set",
    named("policy/v1", "PodDisruptionBudget", { spec: { minAvailable: 0, maxUnavailable: 1 } }),
  ],
  [
    "must be greater than or equal to `minReplicas`",
    named("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { minReplicas: 3, maxReplicas: 2 } }),
  ],
  [
    "must supply at least one api group",
    named(RBAC, "Role", { rules: [{ verbs: ["get"], resources: ["pods"] }] }),
  ],
  [
    "subjects[0].namespace: Required value",
    named(RBAC, "ClusterRoleBinding", {
      roleRef: { kind: "ClusterRole", name: "a" },
      subjects: [{ kind: "ServiceAccount", name: "a" }],
    }),
  ],
  ["user defined priority is 1000000000", named("scheduling.k8s.io/v1", "PriorityClass", { value: 2e9 })],
  ["provisioner: Required value", named("storage.k8s.io/v1", "StorageClass", {})],
  [
    "if '*' is present, must not specify other API groups",
    webhooks({ rules: [{ operations: ["*"], apiGroups: ["*", ""], apiVersions: ["*"], resources: ["*"] }] }),
  ],
  [
    'must be `spec.version+"."+spec.group`: "v1.a.io"',
    named("apiregistration.k8s.io/v1", "APIService", { spec: { group: "a.io", version: "v1" } }),
  ],
])("the server says: %s", async (words, object) => {
  expect(await faultOf(object)).toContain(words);
});

test.each([
  container({
    resources: { requests: { memory: "1024Mi", cpu: 0.5 }, limits: { memory: "1Gi", cpu: "500m" } },
  }),
  container({ imagePullPolicy: "", livenessProbe: { tcpSocket: { port: "http" }, successThreshold: 0 } }),
  deployment({}, pod({ volumeMounts: [{ name: "a", mountPath: "/a" }] }, { volumes: [{ name: "a" }] })),
  statefulSet({}, pod({ volumeMounts: [{ name: "data", mountPath: "/a" }] })),
  service({ clusterIP: "None", ports: [] }),
  service({ clusterIP: "", ports: [{ port: 80, nodePort: 0, targetPort: "" }] }),
  cronJob({ schedule: "*/5 1-3,22 ? jan MON-fri", timeZone: "Europe/Paris" }),
  webhooks({}),
])("healthy object %# passes", async (object) => {
  expect(await faultOf(object)).toBeUndefined();
});

test.each([
  ["a StatefulSet's pod", statefulSet({}, pod({ image: "" })), "1.34", "1.32"],
  ["a variable's name", container({ env: [{ name: "1st", value: "a" }] }), "1.29", "1.32"],
  [
    "a sidecar's probe",
    inPod({
      initContainers: [
        { name: "i", image: "i", restartPolicy: "Always", startupProbe: { tcpSocket: { port: 1 } } },
      ],
    }),
    "1.28",
    "1.29",
  ],
  ["a field behind a feature gate", cronJob({ timeZone: "Mars/Olympus" }), "1.25", "1.24"],
  ["an image volume", inPod({ volumes: [{ name: "a", image: { reference: "a" } }] }), "1.34", "1.35"],
  ["a Service named with a digit first", { ...service(), metadata: { name: "1st" } }, "1.35", "1.36"],
])("%s is refused by one version and not by another", async (_, object, refusing, accepting) => {
  expect(await faultOf(object, refusing)).toContain("is invalid");
  expect(await faultOf(object, accepting)).toBeUndefined();
});

test("a server newer than the tables may have a handler that they lack", async () => {
  const object = container({ livenessProbe: { telepathy: {} } });
  expect(await faultOf(object, "1.36")).toContain("must specify a handler type");
  expect(await faultOf(object, "1.40")).toBeUndefined();
});
