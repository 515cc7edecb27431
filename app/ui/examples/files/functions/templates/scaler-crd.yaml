{{- if .Values.autoscaler.enabled }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scalers.functions.example.com
spec:
  group: functions.example.com
  scope: Namespaced
  names:
    kind: Scaler
    plural: scalers
  version: v1
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          properties:
            maxReplicas:
              type: integer
{{- end }}
