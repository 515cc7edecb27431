apiVersion: v1
kind: ServiceAccount
metadata:
  name: router
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: router
rules:
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, create]
  - apiGroups: [router.example.com]
    resources: ["*"]
    verbs: ["*"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: router
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: router
subjects:
  - kind: ServiceAccount
    name: router
    namespace: {{ .Release.Namespace }}
