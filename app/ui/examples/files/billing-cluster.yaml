apiVersion: billing.example.com/v1
kind: Account
metadata:
  name: wholesale
  namespace: default
spec:
  owner: wholesale
---
apiVersion: billing.example.com/v1
kind: Account
metadata:
  name: retail
  namespace: default
spec:
  owner: retail
