// The pieces that the manual's examples are made of.

export function lampCrd({
  metadata = "",
  scope = "Namespaced",
  version = "v1",
  fields = "size: { type: integer }",
} = {}): string {
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.org${metadata && `\n  ${metadata}`}
spec:
  group: example.org
  names: { kind: Lamp, plural: lamps }
  scope: ${scope}
  versions:
    - name: ${version}
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object, properties: { ${fields} } }
`;
}

export function lamp({ metadata = "", spec = "size: 1" } = {}): string {
  return `apiVersion: example.org/v1
kind: Lamp
metadata: { name: desk${metadata && `, ${metadata}`} }
spec: { ${spec} }
`;
}

export function binding(role: string): string {
  return `apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: shop }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ${role} }
`;
}

export function claim(name: string): string {
  return `apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: ${name} }
spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
`;
}

export function onlyIf(condition: string, text: string): string {
  return `{{- if ${condition} }}\n${text}{{- end }}\n`;
}

export function hookFor(event: string): string {
  return `annotations: { helm.sh/hook: ${event} }`;
}

export const API_SERVICE = `apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.example.org }
spec:
  group: example.org
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 10
  service: { name: lamp-server, namespace: default }
`;

export const WEBHOOK = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: lamps }
webhooks:
  - name: lamps.example.org
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: { service: { name: lamp-operator, namespace: default } }
    rules: [{ apiGroups: [example.org], apiVersions: [v1], operations: [CREATE], resources: [lamps] }]
`;

export function tokenSecret(metadata = ""): string {
  return `apiVersion: v1
kind: Secret
metadata: { name: token${metadata && `, ${metadata}`} }
`;
}

export function tokenReader(name = "shop"): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  selector: { matchLabels: { app: ${name} } }
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      containers: [{ name: main, image: ${name}, envFrom: [{ secretRef: { name: token } }] }]
`;
}
