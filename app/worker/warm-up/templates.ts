// The templates and values of one subchart of the warm-up chart. APP stands for its name, and FIELD for one of its CRD's.

export const VALUES = `## Settings of APP

enabled: true
nameOverride: ""
fullnameOverride:
replicas: 2
# Added to every object.
labels:
  team: "{{ .Release.Name }}"
image:
  name: APP/shop # no tag
ports:
  - name: http
    port: 8080
  - { name: metrics, port: 9090 }
tolerations: []
resources: {}
annotations:
  summary: 'none'
routes:
  weight: 10
  skipped: {}
  defaults:
    secure: true
    hosts:
      - example.org
    secret:
      key: token
`;

export const HELPERS = `{{/* Names — of at most 63 characters */}}
{{- define "APP.name" -}}
{{- $name := default .Chart.Name .Values.nameOverride -}}
{{- if .Values.fullnameOverride }}{{ .Values.fullnameOverride | trunc 63 | trimSuffix "-" }}
{{- else if contains $name .Release.Name }}{{ .Release.Name }}
{{- else }}{{ printf "%s-%s" .Release.Name $name | replace "+" "_" }}{{ end }}
{{- end }}
{{- define "APP.labels" }}
app.kubernetes.io/name: {{ template "APP.name" . }}
version: {{ .Chart.Version | quote }}
{{- with .Values.labels }}
{{ tpl (toYaml .) $ }}
{{- end }}
{{- end }}
{{- define "APP.image" }}
{{- .root.Values.global.registry }}/{{ index .root.Values "image" "name" }}:{{ .tag | default 1 }}
{{- end }}
`;

export const ROUTE = `{{- /* A route. */ -}}
{{- $version := default .Capabilities.KubeVersion.GitVersion .Values.FIELD }}
{{- if and (or .Values.enabled .Values.FIELD) (semverCompare ">=1.16.0-0" $version) (ne .Release.Name "FIELD") }}
{{- $notes := mergeOverwrite (dict) .Values.annotations (dict "FIELD" "yes") }}
{{- $weight := .Values.routes.weight }}
{{- if not (kindIs "string" $weight) }}{{ $weight = default 0.5 $weight }}{{end}}
{{- $all := dict "root" $ "values" (.Values.AsMap) "release" .Release }}
apiVersion: APP.example.org/v1
kind: Route
metadata:
  name: {{ include "APP.name" . }}-FIELD
  labels: {{- include "APP.labels" . | nindent 4 }}
  annotations:
    {{- if not (hasKey $notes "aboutFIELD") }}
    about: 'Route {{\`{{\`}} $labels.FIELD {{\`}}\`}} of {{ dig "team" "none" .Values.resources }}'
    {{- end }}
    {{- if or (hasKey .Values "FIELD") (typeIs "string" .Chart) (.Files.Get "FIELD") $notes.about }}
    {{- else if and $all.root.Values ($all.values).routes.weight }}
    text: {{ printf "%s\\n\\"%s\\"" (repeat 30 "FIELD") $all.release.Name | trim | quote }}
    {{- end }}
    {{- if eq (get .Values.routes.skipped "FIELD" | default false) true }}
    skipped: {{ fail "FIELD" }}
    {{- end }}
{{ toYaml $notes | indent 4 }}
spec:
  FIELD:
    {{- range $index, $port := .Values.ports }}
    - name: {{ $port.name | lower }}
      port: {{ add (int $port.port) $index }}
      {{- with $weight }}
      weight: {{ . }}
      limit: {{ empty . | ternary 20 (float64 .) }}
      {{- end }}
      path: >-
        /{{ (splitList "." "APP.FIELD") | first | toString }}
      labels: { source: {{ $.Template.Name | base }} }
      extra: {{- pick $.Values.routes "skipped" | toYaml | nindent 8 }}
      {{- toYaml $.Values.routes.defaults | nindent 6 }}
      {{- range $.Values.routes.defaults.hosts }}{{ if $.Values.FIELD }}{{ . }}{{ end }}{{ end }}
    {{- end }}
{{- end }}
`;

export const WORKLOAD = `{{- $name := print (include "APP.name" $) "-web" -}}
{{- $settings := merge (deepCopy .Values.routes.defaults) (fromYaml "level: info") }}
{{- $_ := set $settings "replicas" .Values.replicas }}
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
  labels: {{- include "APP.labels" $ | indent 4 }}
spec:
  {{- if and (ne $settings.replicas nil) (gt (int $settings.replicas) 1) }}
  replicas: {{ $settings.replicas }}
  {{- end }}
  selector:
    matchLabels:
      app: APP
  template:
    metadata:
      labels: { app: APP }
    spec:
      containers:
        - name: main
          image: {{ include "APP.image" (dict "root" $ "tag" .Values.image.tag) | quote }}
          {{- with .Values.resources }}
          resources: {{ toJson . }}
          {{- else }}
          args:
            {{- range $key, $value := .Values.annotations }}
            - --{{ $key }}={{ $value }}
            {{- end }}
            {{- range $key, $value := split "," (required "a level" $settings.level) }}
            - {{ $value | upper | trim }}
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
  APP.json: |-
    {{\`{"editable":\`}}{{ empty (.Files.Glob "dashboards/*") }}{{\`,"title":"APP"}\`}}
`;

export const ADMISSION = `{{- $live := lookup "v1" "Secret" .Release.Namespace "APP" | default dict }}
{{- $verbs := append (concat (list "get") (splitList "," "list,get") | uniq) "watch" }}
apiVersion: v1
kind: Secret
metadata:
  name: APP
  annotations:
    checksum: {{ omit .Values.image "tag" | toJson | sha256sum | trunc 8 | quote }}
data:
  token: {{ coalesce (get $live "token") (randAlphaNum 8) | b64enc | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ regexReplaceAll "[^a-z]" .Release.Name "-" | trimPrefix "-" }}-APP
  annotations: { helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded }
rules:
  - apiGroups: [APP.example.org]
    resources: [routes]
    verbs: [{{ if has "get" $verbs }}{{ join ", " $verbs }}{{ end }}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: &name routes.APP.example.org
webhooks:
  - name: *name
    failurePolicy: Ignore
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: { name: routes, namespace: {{ .Release.Namespace }} }
    rules:
      - { apiGroups: [APP.example.org], apiVersions: ["*"], resources: [routes], operations: [CREATE] }
`;
