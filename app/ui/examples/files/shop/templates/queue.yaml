apiVersion: broker.example.com/v1
kind: Queue
metadata:
  name: orders
spec:
  partitions: {{ .Values.queue.partitions }}
