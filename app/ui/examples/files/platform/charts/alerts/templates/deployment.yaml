apiVersion: apps/v1
kind: Deployment
metadata:
  name: alerts
spec:
  selector:
    matchLabels: { app: alerts }
  template:
    metadata:
      labels: { app: alerts }
    spec:
      containers:
        - name: alerts
          image: registry.example.com/alerts:0.3.0
