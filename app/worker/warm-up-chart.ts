// A chart in the usual idioms, large enough that the browser optimises the core's hot loops while it runs.

const COPIES = 40;

const HELPERS = `{{- define "name" -}}
{{- if contains .Chart.Name .Release.Name }}{{ .Release.Name | trunc 63 | trimSuffix "-" }}
{{- else }}{{ printf "%s-%s" .Release.Name (default .Chart.Name .Values.nameOverride) | replace "+" "_" }}{{ end }}
{{- end }}
{{- define "labels" }}
app: {{ template "name" . }}
version: {{ .Chart.Version | quote }}
{{- with .Values.labels }}
{{ tpl (toYaml .) $ }}
{{- end }}
{{- end }}
`;

const VALUES = `# Settings
enabled: true
labels:
  team: "{{ .Release.Name }}"
ports:
  - name: http
    port: 8080
  - { name: metrics, port: 9090 }
resources: {}
`;

function field(name: string): string {
  return `
                ${name}:
                  description: |-
                    A list of ${name}.
                    It may be empty.
                  type: array
                  items:
                    description: One entry of
                      the list.
                    type: object
                    required:
                    - name
                    properties:
                      name: { type: string, pattern: "^[a-z]+$" }
                      port:
                        format: int32
                        type: integer`;
}

const crd = (copies: string[]): string => `apiVersion: apiextensions.k8s.io/v1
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
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:${copies.map(field).join("")}
`;

const template = (
  copy: string,
): string => `{{- $version := default .Capabilities.KubeVersion.Version .Values.${copy} }}
{{- if and (or .Values.enabled .Values.${copy}) (semverCompare ">=1.16.0-0" $version) (ne .Release.Name "${copy}") }}
apiVersion: example.org/v1
kind: Route
metadata:
  name: {{ include "name" . }}-${copy}
  labels: {{- include "labels" . | nindent 4 }}
  annotations:
    summary: 'Route {{\`{{\`}} $labels.${copy} {{\`}}\`}} of {{ dig "team" "none" .Values.resources }}'
spec:
  ${copy}:
    {{- range $index, $port := .Values.ports }}
    - name: {{ $port.name | lower }}
      port: {{ add (int $port.port) $index }}
    {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ template "name" $ }}-${copy}
  labels: {{- include "labels" $ | indent 4 }}
spec:
  ports: {{- toYaml .Values.ports | nindent 4 }}
{{- end }}
`;

export function warmUpFiles(): Record<string, string> {
  const copies = Array.from({ length: COPIES }, (_, index) => `route${index}`);
  return {
    "Chart.yaml": "apiVersion: v2\nname: warm\nversion: 1.0.0\n",
    "values.yaml": VALUES,
    "crds/route.yaml": crd(copies),
    "templates/_helpers.tpl": HELPERS,
    ...Object.fromEntries(copies.map((copy) => [`templates/${copy}.yaml`, template(copy)])),
  };
}
