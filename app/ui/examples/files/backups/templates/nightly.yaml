apiVersion: backups.example.com/v1
kind: Schedule
metadata:
  name: nightly
spec:
  cron: {{ .Values.schedule | quote }}
