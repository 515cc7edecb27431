{{- if .Values.database.enabled }}
apiVersion: db.example.com/v1
kind: Database
metadata:
  name: pages
  labels:
    {{- include "wiki.labels" . | nindent 4 }}
spec:
  storage: {{ .Values.storage | quote }}
{{- end }}
