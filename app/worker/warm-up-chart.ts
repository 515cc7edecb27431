// A chart in the usual idioms, which gets the usual code compiled: by the idle page, and by the build of the command.
// A larger one makes the first real chart no quicker, and may still be running when that comes.

const COPIES = 12;

const HELPERS = `{{/* Names — of at most 63 characters */}}
{{- define "name" -}}
{{- $name := default .Chart.Name .Values.nameOverride -}}
{{- if .Values.fullnameOverride }}{{ .Values.fullnameOverride | trunc 63 | trimSuffix "-" }}
{{- else if contains $name .Release.Name }}{{ .Release.Name }}
{{- else }}{{ printf "%s-%s" .Release.Name $name | replace "+" "_" }}{{ end }}
{{- end }}
{{- define "labels" }}
app.kubernetes.io/name: {{ template "name" . }}
version: {{ .Chart.Version | quote }}
{{- with .Values.labels }}
{{ tpl (toYaml .) $ }}
{{- end }}
{{- end }}
{{- define "image" }}{{ index .root.Values "image" "name" }}:{{ .tag | default 1 }}{{ end }}
`;

const VALUES = `## Settings

enabled: true
nameOverride: ""
fullnameOverride:
# Added to every object.
labels:
  team: "{{ .Release.Name }}"
image:
  name: example.org/shop # no tag
ports:
  - name: http
    port: 8080
  - { name: metrics, port: 9090 }
tolerations: []
resources: {}
annotations:
  summary: 'none'
`;

const ENTRY = `type: array
items:
  description: One entry of
    the list.
  required:
  - name
  properties:
    name:
      description: |-
        ${"The name, by which it is known. ".repeat(8)}

        More info: https://example.org/names
      pattern: ^[a-z]+$
      type: string
    port:
      anyOf:
      - type: integer
      - type: string
      x-kubernetes-int-or-string: true
    weight: { format: int32, minimum: 0, type: integer }
    scheme:
      default: http
      enum: [http, https]
      type: string
    labels:
      additionalProperties:
        type: string
      type: object
      x-kubernetes-map-type: atomic
  type: object
  x-kubernetes-validations:
  - message: "needs a \\"port\\""
    rule: '!has(self.weight) || has(self.port) && self.name.size() > 0'
x-kubernetes-list-map-keys:
- name
x-kubernetes-list-type: map`;

function field(name: string, index: number): string {
  const schema = index % 3 === 0 ? ENTRY : ENTRY.replace("One entry", `${name} — an entry`);
  return `\n${name}:\n${schema.replace(/^/gm, "  ")}`.replaceAll("\n", `\n${" ".repeat(16)}`);
}

const crd = (copies: string[]): string => `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routes.example.org
spec:
  group: example.org
  names: { kind: Route, plural: routes }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:${copies.map(field).join("")}
`;

const route = (copy: string): string => `{{- /* A route. */ -}}
{{- $version := default .Capabilities.KubeVersion.GitVersion .Values.${copy} }}
{{- if and (or .Values.enabled .Values.${copy}) (semverCompare ">=1.16.0-0" $version) (ne .Release.Name "${copy}") }}
{{- $notes := mergeOverwrite (dict) .Values.annotations (dict "${copy}" "yes") }}
apiVersion: example.org/v1
kind: Route
metadata:
  name: {{ include "name" . }}-${copy}
  labels: {{- include "labels" . | nindent 4 }}
  annotations:
    {{- if not (hasKey $notes "about${copy}") }}
    about: 'Route {{\`{{\`}} $labels.${copy} {{\`}}\`}} of {{ dig "team" "none" .Values.resources }}'
    {{- end }}
{{ toYaml $notes | indent 4 }}
spec:
  ${copy}:
    {{- range $index, $port := .Values.ports }}
    - name: {{ $port.name | lower }}
      port: {{ add (int $port.port) $index }}
      {{- range $.Values.tolerations }}{{ . }},{{ end }}
    {{- end }}
{{- end }}
`;

const workload = (copy: string): string => `{{- $name := print (include "name" $) "-${copy}" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace }}
spec:
  ports: {{- toYaml .Values.ports | nindent 4 }}
---
apiVersion: {{ ternary "apps/v1" "apps/v1beta2" (.Capabilities.APIVersions.Has "apps/v1") }}
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "labels" $ | indent 4 }}
spec:
  selector:
    matchLabels:
      app: ${copy}
  template:
    metadata:
      labels: { app: ${copy} }
    spec:
      containers:
        - name: main
          image: {{ include "image" (dict "root" $ "tag" .Values.image.${copy}) | quote }}
          {{- with .Values.resources }}
          resources: {{ toJson . }}
          {{- else }}
          args:
            {{- range $key, $value := .Values.annotations }}
            - --{{ $key }}={{ $value }}
            {{- end }}
          {{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  annotations:
    "helm.sh/hook": {{ if eq (len .Values.ports) 2 }}post-install{{ else }}test{{ end }}
data:
  ${copy}.json: |-
    {{\`{"editable":\`}}{{ .Values.enabled }}{{\`,"title":"${copy}"}\`}}
`;

const ADMISSION = `{{- $live := lookup "v1" "Secret" .Release.Namespace "token" | default dict }}
{{- $verbs := append (concat (list "get") (splitList "," "list,get") | uniq) "watch" }}
apiVersion: v1
kind: Secret
metadata:
  name: token
  annotations:
    checksum: {{ omit .Values.image "tag" | toJson | sha256sum | trunc 8 | quote }}
data:
  token: {{ coalesce (get $live "token") (randAlphaNum 8) | b64enc | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ regexReplaceAll "[^a-z]" .Release.Name "-" | trimPrefix "-" }}
  annotations: { helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded }
rules:
  - apiGroups: [example.org]
    resources: [routes]
    verbs: [{{ if has "get" $verbs }}{{ join ", " $verbs }}{{ end }}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: &name routes.example.org
webhooks:
  - name: *name
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: { name: routes, namespace: {{ .Release.Namespace }} }
    rules:
      - { apiGroups: [example.org], apiVersions: ["*"], resources: [routes], operations: [CREATE] }
`;

export function warmUpFiles(): Record<string, string> {
  const copies = Array.from({ length: COPIES }, (_, index) => `route${index}`);
  const chartYaml = (name: string): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
  return {
    "Chart.yaml": `${chartYaml("warm")}dependencies:\n  - { name: crds, version: 1.x, condition: crds.enabled }\n`,
    "values.yaml": VALUES,
    "charts/crds/Chart.yaml": chartYaml("crds"),
    "charts/crds/crds/route.yaml": crd(copies),
    ".helmignore": "*.bak\n.git/\n",
    "templates/_helpers.tpl": HELPERS,
    "templates/admission.yaml": ADMISSION,
    ...Object.fromEntries(copies.map((copy) => [`templates/${copy}.yaml`, route(copy)])),
    ...Object.fromEntries(copies.slice(0, 3).map((copy) => [`templates/apps/${copy}.yaml`, workload(copy)])),
  };
}
