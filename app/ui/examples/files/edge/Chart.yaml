apiVersion: v2
name: edge
version: 0.9.0
description: A site behind a router whose operator registers its own CRDs
dependencies:
  - name: router
    version: 5.0.0
    condition: router.enabled
