apiVersion: v2
name: wiki
version: 2.3.0
description: A wiki with an operator-run database
dependencies:
  - name: database
    version: 4.0.1
    condition: database.enabled
