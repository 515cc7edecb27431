apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pipelines.ci.example.com
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: ci.example.com
  scope: Namespaced
  names:
    kind: Pipeline
    plural: pipelines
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
              properties:
                # A real CRD gets this large by holding the schema of a pod several times.
                {{- range until 150 }}
                step{{ . }}:
                  type: string
                  description: {{ repeat 60 "Says at length what a step does. " | trim }}
                {{- end }}
