name: stowage
version: 0.1.0
usage: predict what an install, upgrade or uninstall does to CRDs and custom resources
description: |-
  Predicts what helm install, upgrade and uninstall will do to a chart's CRDs and custom resources, without a
  cluster. Start with `helm stowage check CHART`. Needs Node.js 20.19 or later.
# A key that a Helm does not know breaks all of its plugins, so these are the ones that 3.14 has.
# Helm splits the command at each space, also in $HELM_PLUGIN_DIR: hence Node reads that variable itself.
command: node --eval import(url.pathToFileURL(process.env.HELM_PLUGIN_DIR+'/dist/cli/stowage.js')) -- stowage
hooks:
  install: &build npm run prepare --prefix "$HELM_PLUGIN_DIR" --silent
  update: *build
