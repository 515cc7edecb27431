database:
  enabled: false
  size: 1Gi
