apiVersion: v2
name: functions
version: 6.1.0
description: A function runtime with an optional autoscaler
