apiVersion: v2
name: pipelines
version: 3.0.0
description: An operator with one very large CRD
