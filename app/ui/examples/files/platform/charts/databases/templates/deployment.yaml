apiVersion: apps/v1
kind: Deployment
metadata:
  name: databases
spec:
  selector:
    matchLabels: { app: databases }
  template:
    metadata:
      labels: { app: databases }
    spec:
      containers:
        - name: databases
          image: registry.example.com/databases:3.0.1
