apiVersion: apps/v1
kind: Deployment
metadata:
  name: certs
spec:
  selector:
    matchLabels: { app: certs }
  template:
    metadata:
      labels: { app: certs }
    spec:
      containers:
        - name: certs
          image: registry.example.com/certs:1.4.0
