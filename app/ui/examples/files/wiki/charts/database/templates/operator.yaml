apiVersion: apps/v1
kind: Deployment
metadata:
  name: db-operator
spec:
  selector:
    matchLabels:
      app: db-operator
  template:
    metadata:
      labels:
        app: db-operator
    spec:
      containers:
        - name: db-operator
          image: example.com/db-operator:{{ .Chart.Version }}
