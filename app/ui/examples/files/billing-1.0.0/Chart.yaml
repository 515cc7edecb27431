apiVersion: v2
name: billing
version: 1.0.0
description: An operator for customer accounts
