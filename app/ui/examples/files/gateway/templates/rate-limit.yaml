apiVersion: gateway.example.com/v1
kind: RateLimit
metadata:
  name: default
spec:
  perMinute: {{ .Values.requestsPerMinute }}
