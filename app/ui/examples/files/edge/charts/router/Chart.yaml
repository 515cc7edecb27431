apiVersion: v2
name: router
version: 5.0.0
description: An operator that creates its CRDs when it starts
