{{- if .Values.metrics.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: wiki
spec:
  selector:
    matchLabels:
      app: wiki
  endpoints:
    - targetPort: 80
{{- end }}
