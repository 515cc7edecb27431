apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: trafficsplits.mesh.example.com
spec:
  group: mesh.example.com
  scope: Namespaced
  names:
    kind: TrafficSplit
    plural: trafficsplits
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                service:
                  type: string
                weight:
                  type: integer
