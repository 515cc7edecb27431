apiVersion: apps/v1
kind: Deployment
metadata:
  name: runtime
spec:
  selector:
    matchLabels:
      app: runtime
  template:
    metadata:
      labels:
        app: runtime
    spec:
      containers:
        - name: runtime
          image: example.com/runtime:{{ .Chart.Version }}
---
apiVersion: v1
kind: Service
metadata:
  name: runtime
spec:
  selector:
    app: runtime
  ports:
    - port: 80
