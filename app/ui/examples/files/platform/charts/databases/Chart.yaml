apiVersion: v2
name: databases
version: 3.0.1
