apiVersion: v2
name: certs
version: 1.4.0
