apiVersion: v2
name: docs
version: 1.2.0
