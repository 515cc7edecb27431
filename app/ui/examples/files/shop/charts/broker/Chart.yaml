apiVersion: v2
name: broker
version: 2.1.0
description: An operator for message queues
