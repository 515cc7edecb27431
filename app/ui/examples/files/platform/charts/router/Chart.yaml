apiVersion: v2
name: router
version: 0.9.2
