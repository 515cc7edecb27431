apiVersion: apps/v1
kind: Deployment
metadata:
  name: control-plane
spec:
  selector:
    matchLabels:
      app: control-plane
  template:
    metadata:
      labels:
        app: control-plane
    spec:
      containers:
        - name: control-plane
          image: example.com/control-plane:{{ .Chart.Version }}
---
apiVersion: v1
kind: Service
metadata:
  name: control-plane
spec:
  selector:
    app: control-plane
  ports:
    - port: 80
