apiVersion: v2
name: alerts
version: 0.3.0
