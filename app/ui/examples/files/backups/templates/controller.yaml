apiVersion: apps/v1
kind: Deployment
metadata:
  name: backups
spec:
  selector:
    matchLabels:
      app: backups
  template:
    metadata:
      labels:
        app: backups
    spec:
      containers:
        - name: backups
          image: example.com/backups:{{ .Chart.Version }}
