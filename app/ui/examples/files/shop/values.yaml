queue:
  partitions: 3
broker:
  enabled: true
cache:
  enabled: false
