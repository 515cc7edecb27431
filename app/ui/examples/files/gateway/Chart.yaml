apiVersion: v2
name: gateway
version: 3.2.0
description: An API gateway whose package leaves out its CRDs
