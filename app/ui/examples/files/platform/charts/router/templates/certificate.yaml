apiVersion: certs.example.com/v1
kind: Certificate
metadata:
  name: {{ .Release.Name }}
spec:
  dnsName: {{ .Release.Name }}.example.com
