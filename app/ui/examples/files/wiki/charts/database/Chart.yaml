apiVersion: v2
name: database
version: 4.0.1
description: An operator for databases
