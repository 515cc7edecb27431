apiVersion: v2
name: shop
version: 1.4.0
description: A web shop whose queue is run by an operator
dependencies:
  - name: broker
    version: 2.1.0
    condition: broker.enabled
  - name: cache
    version: 0.3.0
    condition: cache.enabled
