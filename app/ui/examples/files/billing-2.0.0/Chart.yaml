apiVersion: v2
name: billing
version: 2.0.0
description: An operator for customer accounts
