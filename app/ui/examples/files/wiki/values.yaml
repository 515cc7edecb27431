storage: 10Gi
database:
  enabled: true
metrics:
  # Needs the Prometheus Operator.
  enabled: false
