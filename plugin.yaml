name: stowage
version: 0.1.0
usage: predict what an install, upgrade or uninstall does to CRDs and custom resources
description: |-
  Predicts what helm install, upgrade and uninstall will do to a chart's CRDs and custom resources, without a
  cluster. Start with `helm stowage check CHART`. Needs Node.js 20.19 or later.
platformCommand:
  - command: node
    args: ["${HELM_PLUGIN_DIR}/dist/cli/stowage.js"]
platformHooks:
  install: &build
    - command: npm
      args: [run, prepare, --prefix, "${HELM_PLUGIN_DIR}", --silent]
  update: *build
