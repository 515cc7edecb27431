apiVersion: v2
name: mesh
version: 1.1.0
description: A service mesh whose CRDs are templates
