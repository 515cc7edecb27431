apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ratelimits.gateway.example.com
spec:
  group: gateway.example.com
  scope: Namespaced
  names:
    kind: RateLimit
    plural: ratelimits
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
                perMinute:
                  type: integer
