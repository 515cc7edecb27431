database:
  enabled: true
  size: 20Gi
