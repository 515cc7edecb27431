apiVersion: router.example.com/v1
kind: Route
metadata:
  name: site
spec:
  host: {{ .Values.host | quote }}
  service: site
