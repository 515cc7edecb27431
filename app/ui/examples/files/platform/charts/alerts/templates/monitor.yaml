apiVersion: metrics.example.com/v1
kind: Monitor
metadata:
  name: {{ .Release.Name }}
spec:
  path: /metrics
