apiVersion: router.example.com/v1
kind: Route
metadata:
  name: {{ .Release.Name }}
spec:
  host: databases.example.com
