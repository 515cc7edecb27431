apiVersion: v1
name: backups
version: 0.7.2
description: A chart written for Helm 2
