apiVersion: v2
name: metrics
version: 2.1.0
