{{- if .Values.database.enabled }}
apiVersion: databases.example.com/v1
kind: Database
metadata:
  name: {{ .Release.Name }}
spec:
  size: {{ .Values.database.size }}
{{- end }}
