autoscaler:
  enabled: false
