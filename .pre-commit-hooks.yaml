- id: stowage
  name: stowage
  description: Checks each Helm chart that the changed files belong to, and the charts that depend on it.
  entry: stowage check --changed
  language: node
  # One run gives one summary, and checks each chart once.
  require_serial: true
  # Files may also be symbolic links.
  types: []
